#include "exact/fraction_free.hpp"

#include "support/integers.hpp"

namespace hullsvm {

void FractionFreeFactor::eliminate(std::vector<Integer>& column, bool ends_on_diagonal) const {
  Integer& scratch = scratch_;
  for (std::size_t pivot = 0; pivot + 1 < column.size(); ++pivot) {
    const double words = 4 + words_in(reduced_[pivot][pivot]);
    budget_.spend(3 * words * words * static_cast<double>(column.size() - pivot));
    for (std::size_t i = pivot + 1; i < column.size(); ++i) {
      const bool on_diagonal = ends_on_diagonal && i + 1 == column.size();
      multiply(scratch, reduced_[pivot][pivot], column[i]);
      subtract_product(scratch, on_diagonal ? column[pivot] : reduced_[i][pivot], column[pivot]);
      if (pivot == 0) {
        column[i] = scratch;
      } else {
        divide_exactly(column[i], scratch, reduced_[pivot - 1][pivot - 1]);
      }
    }
  }
}

void FractionFreeFactor::append(std::vector<Integer> row) {
  given_.push_back(row);
  eliminate(row, true);
  reduced_.push_back(std::move(row));
}

void FractionFreeFactor::remove(std::size_t position) {
  const auto at = static_cast<std::ptrdiff_t>(position);
  std::vector later(std::make_move_iterator(given_.begin() + at + 1),
                    std::make_move_iterator(given_.end()));
  given_.resize(position);
  reduced_.resize(position);
  for (auto& row : later) {
    row.erase(row.begin() + at);
    append(std::move(row));
  }
}

std::vector<Integer> FractionFreeFactor::solve(std::vector<Integer> b) const {
  eliminate(b, false);
  Integer& sum = scratch_;
  for (std::size_t i = b.size(); i-- > 0;) {
    multiply(sum, reduced_[b.size() - 1].back(), b[i]);
    for (std::size_t j = i + 1; j < b.size(); ++j) subtract_product(sum, reduced_[j][i], b[j]);
    divide_exactly(b[i], sum, reduced_[i][i]);
  }
  return b;
}

}  // namespace hullsvm
