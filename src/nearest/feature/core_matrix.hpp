#pragma once

#include <algorithm>
#include <vector>

#include "nearest/feature/pair_moves.hpp"
#include "support/large_block.hpp"
#include "support/parallel.hpp"

namespace hullsvm {

/// Not a power of two, which would share cache sets.
inline std::size_t padded_stride(std::size_t size) {
  return chunk_count(size, core_padding) * core_padding + 16;
}

/// A core set's kernel matrix, in memory that is used again each round.
class CoreMatrix {
 public:
  template <class Real>
  std::vector<Real*> lines(std::size_t size) {
    const std::size_t stride = padded_stride(size);
    if (const std::size_t bytes = size * stride * sizeof(Real); bytes > capacity_) {
      capacity_ = std::max(bytes, capacity_ + capacity_ / 2);
      memory_.reset();
      memory_ = large_block<std::byte>(capacity_);
    }
    std::vector<Real*> starts(size);
    for (std::size_t i = 0; i < size; ++i) {
      starts[i] = static_cast<Real*>(static_cast<void*>(memory_.get())) + i * stride;
      std::fill(starts[i] + size, starts[i] + stride, Real{0});
    }
    return starts;
  }

 private:
  std::shared_ptr<std::byte> memory_;
  std::size_t capacity_ = 0;
};

}  // namespace hullsvm
