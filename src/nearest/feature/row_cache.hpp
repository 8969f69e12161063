#pragma once

#include <memory>
#include <span>
#include <vector>

#include "kernel/feature_space.hpp"

namespace hullsvm {

/// Rows of the kernel matrix among some rows, in floats, for kernels whose entries are dear.
/// Rows are named by their position in `rows`.
class RowCache {
 public:
  RowCache(const FeatureSpace& space, std::vector<Index> rows, std::size_t bytes);

  std::size_t capacity() const { return capacity_; }
  /// Null if the row is not stored.
  const float* find(Index position) const {
    return slot_of_[position] == none ? nullptr : slots_[slot_of_[position]].values;
  }

  /// projections += the sum of the weighted rows, of which there are at most capacity(). Rows that
  /// are not stored replace those used longest ago.
  void add_rows(const Terms<double>& weights, std::span<double> projections);

  /// Every row, padded as for move_pairs(). The capacity must allow that.
  std::vector<const float*> all_rows();

 private:
  static constexpr Index none = ~Index{0};
  struct Slot {
    float* values = nullptr;
    Index position = 0;
    std::size_t last_use = 0;
  };

  void store(const std::vector<Index>& missing);
  std::vector<Index> claim_slots(std::size_t count);

  const FeatureSpace& space_;
  std::vector<Index> rows_;
  KernelMatrix::Panels panels_;
  std::size_t stride_;
  std::size_t capacity_ = 0;
  std::vector<std::shared_ptr<float>> blocks_;
  std::span<float> unused_;  // Of the last block.
  std::vector<Slot> slots_;
  std::vector<Index> slot_of_;
  std::size_t clock_ = 0;
};

}  // namespace hullsvm
