#pragma once

#include <sys/mman.h>

#include <cstdlib>
#include <memory>
#include <new>
#include <vector>

namespace hullsvm {

inline constexpr std::size_t huge_page = std::size_t{2} << 20;

/// For memory that is yet to be touched: fewer, larger pages take less time to map.
inline void prefer_large_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  if (std::align(huge_page, huge_page, memory, bytes) != nullptr) {
    madvise(memory, bytes - bytes % huge_page, MADV_HUGEPAGE);
  }
#endif
}

/// Likewise, for an empty vector.
template <class T>
void reserve_large(std::vector<T>& values, std::size_t count) {
  values.reserve(count);
  prefer_large_pages(values.data(), count * sizeof(T));
}

/// Aligned memory that is not initialised, and so costs nothing until it is used.
template <class T>
std::shared_ptr<T> large_block(std::size_t count) {
  const std::size_t alignment = count * sizeof(T) >= huge_page * 3 / 4 ? huge_page : 64;
  const std::size_t bytes = (count * sizeof(T) / alignment + 1) * alignment;
  void* memory = std::aligned_alloc(alignment, bytes);
  if (memory == nullptr) throw std::bad_alloc();
  prefer_large_pages(memory, bytes);
  return {static_cast<T*>(memory), std::free};
}

}  // namespace hullsvm
