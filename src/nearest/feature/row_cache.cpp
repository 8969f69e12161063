#include "nearest/feature/row_cache.hpp"

#include <algorithm>

#include "nearest/feature/core_matrix.hpp"
#include "support/large_block.hpp"
#include "support/parallel.hpp"
#include "support/vectors.hpp"

namespace hullsvm {

RowCache::RowCache(const FeatureSpace& space, std::vector<Index> rows, std::size_t bytes)
    : space_(space),
      rows_(std::move(rows)),
      stride_(padded_stride(rows_.size())),
      slot_of_(rows_.size(), none) {
  if (const std::size_t needed = space.matrix().panel_bytes(rows_.size()); 2 * needed < bytes) {
    panels_ = space.matrix().load_panels(space.rows(), rows_);
    bytes -= needed;
  }
  capacity_ = std::min(rows_.size(), bytes / (stride_ * sizeof(float)));
}

std::vector<Index> RowCache::claim_slots(std::size_t count) {
  std::vector<Index> claimed;
  while (claimed.size() < count && slots_.size() < capacity_) {
    claimed.push_back(static_cast<Index>(slots_.size()));
    if (unused_.empty()) {
      constexpr std::size_t floats_per_block = std::size_t{16} << 20;
      const std::size_t size =
          stride_ * std::min(capacity_ - slots_.size(), 1 + floats_per_block / stride_);
      unused_ = {blocks_.emplace_back(large_block<float>(size)).get(), size};
    }
    slots_.push_back({unused_.data(), 0, clock_});
    unused_ = unused_.subspan(stride_);
  }
  if (claimed.size() == count) return claimed;
  std::vector<Index> oldest = all_indices(slots_.size());
  std::stable_sort(oldest.begin(), oldest.end(),
                   [&](Index a, Index b) { return slots_[a].last_use < slots_[b].last_use; });
  oldest.resize(count - claimed.size());
  for (const Index slot : oldest) {
    slot_of_[slots_[slot].position] = none;
    claimed.push_back(slot);
  }
  return claimed;
}

void RowCache::store(const std::vector<Index>& missing) {
  const std::vector<Index> claimed = claim_slots(missing.size());
  std::vector<Index> sources;
  std::vector<float*> lines;
  for (std::size_t k = 0; k < missing.size(); ++k) {
    Slot& slot = slots_[claimed[k]];
    slot.position = missing[k];
    slot.last_use = clock_;
    slot_of_[missing[k]] = claimed[k];
    sources.push_back(rows_[missing[k]]);
    lines.push_back(slot.values);
    std::fill(slot.values + rows_.size(), slot.values + stride_, 0.0F);
  }
  space_.matrix().fill<float>(space_.rows(), rows_, sources, lines.data(), panels_);
}

std::vector<const float*> RowCache::all_rows() {
  std::vector<Index> missing = all_indices(rows_.size());
  std::erase_if(missing, [&](Index position) { return slot_of_[position] != none; });
  store(missing);
  std::vector<const float*> lines(rows_.size());
  for (Index position = 0; position < lines.size(); ++position) lines[position] = find(position);
  return lines;
}

void RowCache::add_rows(const Terms<double>& weights, std::span<double> projections) {
  ++clock_;
  std::vector<Index> missing;
  for (const auto& term : weights) {
    if (slot_of_[term.index] == none) {
      missing.push_back(term.index);
    } else {
      slots_[slot_of_[term.index]].last_use = clock_;
    }
  }
  store(missing);
  constexpr std::size_t chunk = 2048;
  parallel_chunks(rows_.size(), chunk, [&](std::size_t begin, std::size_t end) {
    for (const auto& [position, weight] : weights) {
      vectors::add_scaled(&projections[begin], weight, find(position) + begin, end - begin);
    }
  });
}

}  // namespace hullsvm
