#pragma once

#include <sys/mman.h>

#include <cstdlib>
#include <memory>
#include <new>

namespace hullsvm {

/// Aligned memory that is not initialised, and so costs nothing until it is used.
template <class T>
std::shared_ptr<T> large_block(std::size_t count) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  const std::size_t alignment = count * sizeof(T) >= huge_page * 3 / 4 ? huge_page : 64;
  const std::size_t bytes = (count * sizeof(T) / alignment + 1) * alignment;
  void* memory = std::aligned_alloc(alignment, bytes);
  if (memory == nullptr) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  if (alignment == huge_page) madvise(memory, bytes, MADV_HUGEPAGE);
#endif
  return {static_cast<T*>(memory), std::free};
}

}  // namespace hullsvm
