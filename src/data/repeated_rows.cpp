#include "data/repeated_rows.hpp"

#include <bit>
#include <cstring>

#include "data/row_algebra.hpp"
#include "support/parallel.hpp"

namespace hullsvm {
namespace {

std::uint32_t hash_of(RowView row) {
  constexpr std::uint64_t odd_mixer = 0x9E3779B97F4A7C15;
  const auto mix = [](double value, std::size_t column) {
    std::uint64_t bits = 0;
    value += 0.0;  // Both zeros are the same cell.
    std::memcpy(&bits, &value, sizeof bits);
    bits = (bits ^ (bits >> 32) ^ (column * odd_mixer)) * odd_mixer;
    return bits ^ (bits >> 29);
  };
  std::uint64_t hash = 0;
  if (row.columns == nullptr) {
    for (std::size_t j = 0; j < row.size(); ++j) hash += mix(row.values[j], j);
  } else {
    for (std::size_t cell = 0; cell < row.size(); ++cell) {
      if (row.values[cell] != 0) hash += mix(row.values[cell], row.columns[cell]);
    }
  }
  return static_cast<std::uint32_t>((hash * odd_mixer) >> 32);
}

bool same_cells(RowView a, RowView b) {
  std::size_t i = 0;
  std::size_t j = 0;
  while (true) {
    while (i < a.size() && a.values[i] == 0) ++i;
    while (j < b.size() && b.values[j] == 0) ++j;
    if (i == a.size() || j == b.size()) return i == a.size() && j == b.size();
    if (a.column(i) != b.column(j) || a.values[i++] != b.values[j++]) return false;
  }
}

}  // namespace

std::vector<Index> first_copies(const Matrix& x) {
  std::vector<std::uint32_t> hashes(x.rows());
  parallel_chunks(x.rows(), rows_per_task(x), [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) hashes[i] = hash_of(x.row(i));
  });
  constexpr Index vacant = ~Index{0};
  std::vector<Index> table(std::bit_ceil(2 * x.rows()), vacant);
  std::vector<Index> first(x.rows());
  for (Index i = 0; i < x.rows(); ++i) {
    std::size_t slot = hashes[i] & (table.size() - 1);
    while (table[slot] != vacant &&
           (hashes[table[slot]] != hashes[i] || !same_cells(x.row(table[slot]), x.row(i)))) {
      slot = (slot + 1) & (table.size() - 1);
    }
    if (table[slot] == vacant) table[slot] = i;
    first[i] = table[slot];
  }
  return first;
}

}  // namespace hullsvm
