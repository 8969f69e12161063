#pragma once

#include <optional>
#include <span>
#include <vector>

#include "hullsvm/kernel.hpp"
#include "kernel/panel.hpp"
#include "support/numeric.hpp"

namespace hullsvm {

/// K(row, source). For a precomputed kernel, the source's one cell names a column of the row.
/// The kernel's defaults must be filled in.
double evaluate(const Kernel& kernel, RowView row, RowView source);

/// The kernel's values between any rows and the rows of `sources`. None is stored.
class KernelMatrix {
 public:
  /// `sources` must outlive this.
  KernelMatrix(Kernel kernel, const Matrix& sources);

  const Kernel& kernel() const { return kernel_; }
  const Matrix& sources() const { return sources_; }

  /// Roughly how many multiplications an entry takes.
  double cost() const { return cost_; }
  /// The typical error of an entry, relative to the largest ones, in units of rounding.
  double error_growth() const { return error_growth_; }

  /// Target rows laid out once for many calls of fill(). Empty where that would not pay.
  using Panels = std::vector<tiles::Panel<float>>;
  Panels load_panels(const Matrix& targets, std::span<const Index> rows) const;
  std::size_t panel_bytes(std::size_t rows) const;

  /// out[j][i] = K(rows[i] of targets, sources[j]), in parallel.
  template <class Real>
  void fill(const Matrix& targets, std::span<const Index> rows, std::span<const Index> sources,
            Real* const* out, std::span<const tiles::Panel<Real>> panels = {}) const;

  /// fill() of some rows with themselves. Dear entries are evaluated once and mirrored.
  void fill_symmetric(const Matrix& targets, std::span<const Index> rows, double* const* out) const;

  /// For each term, the sum over all terms of weight * K(its row of targets, their source), with
  /// each pair evaluated once. The targets are the rows that the sources stand for.
  std::vector<double> sums_among(const Matrix& targets, const Terms<double>& terms) const;

 private:
  template <class Real>
  friend class KernelSum;
  friend class KernelSums;

  void choose_layout();
  template <class Real>
  tiles::Sources<Real> pack(std::span<const Index> rows) const;
  /// Calls task(begin, end) on blocks of target rows, in parallel where that pays.
  template <class Real, class Task>
  void for_each_block(std::size_t rows, std::size_t sources, const Task& task) const;

  Kernel kernel_;
  const Matrix& sources_;
  std::optional<tiles::Recipe> recipe_;  // Empty where entries are evaluated one by one.
  double cost_ = 0;
  double error_growth_ = 1;
};

/// The function x -> sum of weight * K(x, source), evaluated in float or double tiles and summed
/// in double.
template <class Real>
class KernelSum {
 public:
  KernelSum(const KernelMatrix& matrix, const Terms<double>& terms);

  /// sums[i] += the value at rows[i] of targets, in parallel.
  void add_to(const Matrix& targets, std::span<const Index> rows, double* sums) const;
  double at(RowView row) const;

 private:
  friend class KernelMatrix;

  double sum_entries(RowView row) const;

  const KernelMatrix& matrix_;
  std::vector<Index> order_;  // Of the terms, as they are packed.
  std::vector<Index> rows_;
  tiles::Sources<Real> packed_;
  std::vector<Real> coefficients_;
};

/// Several such functions of the same sources, with each kernel value evaluated once.
class KernelSums {
 public:
  KernelSums(const KernelMatrix& matrix, std::span<const Terms<double>> functions);

  /// Adds each function's value at each of the rows to `sums`, one row after another.
  void add_to(const Matrix& targets, std::span<const Index> rows, double* sums) const;

 private:
  const KernelMatrix& matrix_;
  std::size_t functions_;
  tiles::Shares shares_;
  tiles::Sources<double> packed_;
};

}  // namespace hullsvm
