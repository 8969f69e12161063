#include "bindings.hpp"

namespace hullsvm::python {
namespace {

std::span<const Fit> functions_of(const Fit& fit) {
  return fit.pairs.empty() ? std::span(&fit, 1) : fit.pairs;
}

template <class Scalar>
nb::dict dict_of(const Solution<Scalar>& solution) {
  std::vector<Index> rows;
  std::vector<Scalar> weights;
  std::vector<Scalar> alphas;
  for (const auto& [row, weight, alpha] : solution.support) {
    rows.push_back(row);
    weights.push_back(weight);
    alphas.push_back(alpha);
  }
  nb::dict dict;
  dict["support"] = rows;
  dict["weights"] = weights;
  dict["alphas"] = alphas;
  dict["distance_squared"] = solution.distance_squared;
  dict["b"] = solution.b;
  dict["w"] = solution.w;
  dict["positive_point"] = solution.positive_point;
  dict["negative_point"] = solution.negative_point;
  dict["columns"] = solution.columns;
  dict["mu"] = solution.mu;
  dict["nu"] = solution.nu;
  dict["C"] = solution.c;
  return dict;
}

/// The function, row, hull weight and alpha of every support row of every function.
nb::tuple support_of(const Fit& fit) {
  std::vector<std::int32_t> functions;
  std::vector<std::int32_t> rows;
  std::vector<double> weights;
  std::vector<double> alphas;
  std::int32_t k = 0;
  for (const Fit& own : functions_of(fit)) {
    for (const auto& [row, weight, alpha] : own.solution.support) {
      functions.push_back(k);
      rows.push_back(static_cast<std::int32_t>(row));
      weights.push_back(weight);
      alphas.push_back(alpha);
    }
    ++k;
  }
  return nb::make_tuple(array_of(std::move(functions)), array_of(std::move(rows)),
                        array_of(std::move(weights)), array_of(std::move(alphas)));
}

/// A line for each function: its width, gap and iterations.
nb::object figures_of(const Fit& fit) {
  constexpr double none = std::numeric_limits<double>::quiet_NaN();
  std::vector<double> values;
  for (const Fit& own : functions_of(fit)) {
    values.insert(values.end(), {width_of(own).value_or(none), own.gap.value_or(none),
                                 static_cast<double>(own.iterations)});
  }
  return array_of(std::move(values)).attr("reshape")(-1, 3);
}

}  // namespace

void bind_fit(nb::module_& module) {
  nb::class_<Fit>(module, "Fit")
      .def_prop_ro("status", [](const Fit& fit) { return name_of(fit.status); })
      .def_prop_ro("model", [](const Fit& fit) { return fit.model; })
      .def_prop_ro("mismatch",
                   [](const Fit& fit) {
                     const bool fails = fit.check && !fit.check->agrees;
                     return fails ? std::optional(fit.check->mismatch) : std::nullopt;
                   })
      .def_ro("classes", &Fit::classes)
      .def_ro("pairs", &Fit::pairs)
      .def_ro("breaks_mercer", &Fit::breaks_mercer)
      .def("solution",
           [](const Fit& fit) {
             return fit.options.exact && fit.exact ? dict_of(*fit.exact) : dict_of(fit.solution);
           })
      .def("support", &support_of)
      .def("figures", &figures_of)
      .def("summary", &report_summary)
      .def("report", [](const Fit& fit,
                        const Dataset& data) { return report_text(data, fit, {.command = ""}); })
      .def("draw", [](const Fit& fit, const Dataset& data) { return draw(data, fit); });

  module.def("train", [](const Dataset& data, const nb::dict& given) {
    TrainOptions options = options_from(given);
    Fit fit;
    run_interruptibly(options, [&] { fit = train(data, options); });
    return fit;
  });
}

}  // namespace hullsvm::python
