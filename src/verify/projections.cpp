#include "verify/projections.hpp"

#include <cmath>

#include "kernel/exact_values.hpp"
#include "support/fail.hpp"
#include "support/overloaded.hpp"
#include "support/parallel.hpp"

namespace hullsvm::verifier {
namespace {

constexpr std::size_t rows_per_task = 64;

/// A row spread over all columns, so that each other row needs only its own cells.
struct SpreadRow {
  RowView view;
  std::vector<double> values;
  double squares = 0;

  double product(RowView other) const {
    double sum = 0;
    for (std::size_t k = 0; k < other.size(); ++k) sum += other.values[k] * values[other.column(k)];
    return sum;
  }

  double squared_distance(RowView other) const {
    double sum = 0;
    double covered = 0;
    for (std::size_t k = 0; k < other.size(); ++k) {
      const double own = values[other.column(k)];
      sum += (own - other.values[k]) * (own - other.values[k]);
      covered += own * own;
    }
    return sum + (squares - covered);  // The columns that only this row has.
  }
};

}  // namespace

template <>
Terms<double> cells(const TrainingSet& set, Index row) {
  const RowView view = set.rows().row(row);
  Terms<double> result(view.size());
  for (std::size_t k = 0; k < view.size(); ++k) result[k] = {view.column(k), view.values[k]};
  return result;
}

template <>
Terms<Rational> cells(const TrainingSet& set, Index row) {
  return set.exact_row(row);
}

std::vector<Projection<double>> kernel_sums(const TrainingSet& set, const Kernel& kernel,
                                            const Terms<double>& coefficients) {
  const Matrix& x = set.rows();
  const auto entry = [&](const SpreadRow& row, Index j) {
    return std::visit(
        Overloaded{
            [&](const Linear&) { return row.product(x.row(j)); },
            [&](const Polynomial& k) {
              return std::pow(k.gamma.value() * row.product(x.row(j)) + k.coef0.value(), k.degree);
            },
            [&](const Rbf& k) {
              return std::exp(-k.gamma->value() * row.squared_distance(x.row(j)));
            },
            [&](const Sigmoid& k) { return std::tanh(*k.gamma * row.product(x.row(j)) + k.coef0); },
            [&](const Precomputed&) { return row.view.at(set.precomputed_column(j)); },
            [&](const CustomKernel& k) { return k.function(row.view, x.row(j)); }},
        kernel);
  };
  std::vector<Projection<double>> sums(set.size());
  parallel_chunks(set.size(), rows_per_task, [&](std::size_t begin, std::size_t end) {
    SpreadRow row{{}, std::vector<double>(x.columns())};
    for (std::size_t i = begin; i < end; ++i) {
      row.view = x.row(i);
      row.squares = 0;
      for (std::size_t k = 0; k < row.view.size(); ++k) {
        row.values[row.view.column(k)] = row.view.values[k];
        row.squares += row.view.values[k] * row.view.values[k];
      }
      for (const auto& [j, coefficient] : coefficients) {
        const double term = coefficient * entry(row, j);
        sums[i].value += term;
        sums[i].size += std::abs(term);
      }
      for (std::size_t k = 0; k < row.view.size(); ++k) row.values[row.view.column(k)] = 0;
    }
  });
  return sums;
}

std::vector<Projection<Rational>> kernel_sums(const TrainingSet& set, const Kernel& kernel,
                                              const Terms<Rational>& coefficients) {
  const ExactKernel entry(set, kernel);
  std::vector<Projection<Rational>> sums(set.size());
  parallel_chunks(set.size(), rows_per_task, [&](std::size_t begin, std::size_t end) {
    for (auto i = static_cast<Index>(begin); i < end; ++i) {
      for (const auto& [j, coefficient] : coefficients) sums[i].value += coefficient * entry(i, j);
    }
  });
  return sums;
}

}  // namespace hullsvm::verifier
