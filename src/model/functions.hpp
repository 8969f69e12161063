#pragma once

#include "kernel/kernel_matrix.hpp"
#include "model/planes.hpp"

namespace hullsvm {

/// Any number of decision functions, laid out for evaluation.
class Functions {
 public:
  /// `parts` must outlive this. Its classes play no part.
  explicit Functions(const ModelParts& parts);

  /// Turns a row's value for each function into that row's results.
  using Reduce = std::function<void(std::span<const double>, std::span<double>)>;
  /// `width` results for each row, one row after another.
  std::vector<double> reduced(const Matrix& rows, std::size_t width, const Reduce& reduce) const;
  /// The same, but an exact plane sees the cells as they were written.
  std::vector<double> reduced(const Dataset& data, std::size_t width, const Reduce& reduce) const;

  /// The value of the only function.
  double at(RowView row) const;

 private:
  std::vector<double> reduced(const Matrix& given, const Planes::ExactCell& exact_cell,
                              std::size_t width, const Reduce& reduce) const;
  void evaluate(const Matrix& rows, std::size_t first, std::size_t size,
                const Planes::ExactCell& exact_cell, double* out) const;
  double at_scaled(RowView row) const;
  void require_columns(std::size_t columns) const;

  const ModelParts& parts_;
  std::optional<Planes> planes_;
  std::optional<KernelMatrix> matrix_;
  std::optional<KernelSum<double>> sum_;
  std::optional<KernelSums> sums_;
};

}  // namespace hullsvm
