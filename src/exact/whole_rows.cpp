#include "exact/whole_rows.hpp"

#include "support/integers.hpp"

namespace hullsvm {

Integer dot(const WholeRow& a, const WholeRow& b) {
  Integer sum;
  auto other = b.cells.begin();
  for (const auto& [column, value] : a.cells) {
    while (other != b.cells.end() && other->index < column) ++other;
    if (other != b.cells.end() && other->index == column) add_product(sum, value, other->value);
  }
  return sum;
}

const WholeRow& WholeRows::operator[](Index row) {
  const auto [entry, is_new] = rows_.try_emplace(row);
  WholeRow& whole = entry->second;
  if (is_new) {
    const Terms<Rational> cells = set_.exact_row(row);
    for (const auto& cell : cells) include_denominator(whole.scale, cell.value);
    whole.cells.reserve(cells.size());
    for (const auto& [column, value] : cells) {
      whole.cells.push_back({column, times_denominator(value, whole.scale)});
    }
  }
  return whole;
}

}  // namespace hullsvm
