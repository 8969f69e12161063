#pragma once

#include <array>
#include <vector>

#include "kernel/tiles.hpp"

namespace hullsvm::tiles {

/// A block of target rows, transposed so that each column is one line of `block` values.
template <class Real>
class Panel {
 public:
  static constexpr std::size_t width = block<Real>;

  void load(const Recipe& recipe, const Matrix& targets, std::span<const Index> rows);

  const Real* lines() const { return lines_.get(); }
  const Real* bias() const { return bias_.data(); }
  /// Sparse layout: where each column's line starts. Columns that no row has share one of zeros.
  const Index* line_starts() const { return line_starts_.data(); }

 private:
  void reserve(std::size_t lines);
  void load_dense(const Recipe& recipe, const Matrix& targets, std::span<const Index> rows);
  void load_sparse(const Recipe& recipe, const Matrix& targets, std::span<const Index> rows);

  std::shared_ptr<Real> lines_;
  std::size_t capacity_ = 0;
  alignas(64) std::array<Real, width> bias_{};
  std::vector<double> spread_;
  std::vector<Index> line_starts_;
  std::vector<Index> used_columns_;
};

}  // namespace hullsvm::tiles
