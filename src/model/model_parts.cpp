#include "model/model_parts.hpp"

#include <algorithm>

#include "data/scaling.hpp"
#include "support/numeric.hpp"

namespace hullsvm {
namespace {

/// Rows on the boundary of one class count as inside it, whatever the rounding.
constexpr double boundary_allowance = 1e-10;

std::vector<Index> support_of(const TrainingRows& whole, std::span<const Fit> fits) {
  std::vector<char> is_support(whole.data().rows());
  for (const Fit& fit : fits) {
    for (const auto& support : fit.solution.support) is_support[support.row] = 1;
  }
  std::vector<Index> rows = all_indices(is_support.size());
  std::erase_if(rows, [&](Index row) { return is_support[row] == 0; });
  return rows;
}

/// Many planes through wide sparse rows take more room than the rows do.
bool keeps_planes(const TrainingRows& whole, std::span<const Fit> fits) {
  const Matrix& x = whole.rows();
  if (!is_linear(fits[0].options.kernel)) return false;
  if (fits.size() == 1 || !x.is_sparse() || fits[0].options.exact) return true;
  return x.columns() * fits.size() <= x.values().size();
}

void add_support_rows(const TrainingRows& whole, std::span<const Fit> fits, ModelParts& parts) {
  const Dataset& data = whole.data();
  const std::vector<Index> rows = support_of(whole, fits);
  std::vector<Index> places(data.rows());
  for (Index k = 0; k < rows.size(); ++k) places[rows[k]] = k;
  for (std::size_t k = 0; k < fits.size(); ++k) {
    const auto& support = fits[k].solution.support;
    // The negative class comes first.
    Index negative = ~Index{0};
    for (std::size_t i = 0; whole.task() == Task::classify && i < support.size(); ++i) {
      negative = std::min(negative, data.labels[support[i].row]);
    }
    for (const auto& [row, weight, alpha] : support) {
      const bool is_negative = whole.task() == Task::classify && data.labels[row] == negative;
      parts.functions[k].rows.push_back(places[row]);
      parts.functions[k].coefficients.push_back(is_negative ? -alpha : alpha);
    }
  }
  if (std::holds_alternative<Precomputed>(parts.kernel)) {
    std::vector<double> columns(rows.size());
    for (std::size_t k = 0; k < rows.size(); ++k) columns[k] = precomputed_column(data, rows[k]);
    parts.support_rows = Matrix::dense(rows.size(), 1, std::move(columns));
    return;
  }
  parts.support_rows = data.features.select(rows);
  parts.scaling = whole.scaling();
  if (parts.scaling) parts.support_rows = apply_scaling(*parts.scaling, *parts.support_rows);
}

}  // namespace

ModelParts parts_of(const TrainingRows& whole, std::span<const Fit> fits) {
  ModelParts parts;
  parts.task = whole.task();
  parts.classes = fits.size() == 1 ? fits[0].classes : whole.class_names();
  parts.schema = whole.data().schema;
  parts.schema.features = whole.data().features.columns();
  parts.kernel = fits[0].options.kernel;
  parts.ties = fits[0].options.ties;
  const bool has_planes = keeps_planes(whole, fits);
  for (const Fit& fit : fits) {
    parts.stopped_early = parts.stopped_early || fit.status == Status::stopped;
    DecisionFunction& function = parts.functions.emplace_back();
    function.b = *fit.solution.b;
    if (parts.task == Task::one_class) function.b += boundary_allowance * std::abs(function.b);
    if (!has_planes) continue;
    function.w = fit.solution.w;
    function.w_columns = fit.solution.columns;
    if (fit.exact && parts.task == Task::classify) {
      function.exact_plane = {fit.exact->w, *fit.exact->b};
    }
  }
  if (!has_planes) add_support_rows(whole, fits, parts);
  return parts;
}

}  // namespace hullsvm
