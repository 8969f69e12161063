#include "bindings.hpp"

namespace hullsvm::python {
namespace {

nb::dict by_row(const std::vector<TracedRow>& rows) {
  nb::dict weights;
  for (const auto& [row, weight] : rows) weights[nb::int_(row)] = weight;
  return weights;
}

nb::list runs_of(const TraceComparison& comparison) {
  nb::list runs;
  for (const Trace& own : comparison.traces) {
    nb::list steps;
    for (const TraceStep& step : own.steps) {
      steps.append(nb::make_tuple(by_row(step.toward), by_row(step.away), by_row(step.weights),
                                  step.length, step.lower_squared, step.upper_squared));
    }
    runs.append(
        nb::make_tuple(name_of(own.arithmetic), name_of(own.end), name_of(own.verdict), steps));
  }
  return runs;
}

nb::list breakpoints_of(const MuPath& path) {
  nb::list points;
  for (const Breakpoint& p : path.breakpoints) {
    points.append(nb::make_tuple(p.mu, p.nu, p.c, p.distance_squared, p.z, p.enter, p.leave,
                                 p.capped, p.uncapped));
  }
  return points;
}

}  // namespace

void bind_laboratory(nb::module_& module) {
  nb::class_<TraceComparison>(module, "Traces")
      .def_ro("distance_squared", &TraceComparison::distance_squared)
      .def("runs", &runs_of)
      .def("report",
           [](const TraceComparison& own, const Dataset& data) { return report_text(data, own); })
      .def("draw", [](const TraceComparison& own, const Dataset& data) { return draw(data, own); });

  module.def("trace", [](const Dataset& data, const nb::dict& given,
                         const std::vector<std::string>& names) {
    TrainOptions options = options_from(given);
    std::vector<Arithmetic> arithmetics(names.size());
    std::transform(names.begin(), names.end(), arithmetics.begin(), from_name<Arithmetic>);
    TraceComparison comparison;
    run_interruptibly(options, [&] { comparison = trace(data, options, arithmetics); });
    return comparison;
  });

  nb::class_<MuPath>(module, "Path")
      .def_ro("first_contact", &MuPath::first_contact)
      .def_prop_ro("stop_reason", [](const MuPath& own) { return optional_name(own.stop_reason); })
      .def("breakpoints", &breakpoints_of)
      .def("report", [](const MuPath& own, const Dataset& data) { return report_text(data, own); })
      .def("draw", [](const MuPath& own, const Dataset& /*data*/) { return draw(own); });

  module.def("path", [](const Dataset& data, const nb::dict& given) {
    TrainOptions options = options_from(given);
    MuPath found;
    run_interruptibly(options, [&] { found = path(data, options); });
    return found;
  });
}

}  // namespace hullsvm::python
