#include "bindings.hpp"
#include "data/scaling.hpp"
#include "support/overloaded.hpp"
#include "support/parallel.hpp"

namespace hullsvm::python {
namespace {

/// Makes a method of compute(model, data) that runs without the GIL, on so many threads.
template <class Compute>
auto over_rows(Compute compute) {
  return [compute](const Model& model, const Dataset& data, std::optional<int> threads) {
    decltype(compute(model, data)) results;
    {
      const nb::gil_scoped_release released;
      with_threads(threads, [&] { results = compute(model, data); });
    }
    return array_of(std::move(results));
  };
}

std::vector<Index> winners(const Model& model, const Dataset& data) {
  const std::vector<double> values = model.decision_values(data);
  const std::size_t width = model.values_per_row();
  std::vector<Index> classes(data.rows());
  for (std::size_t i = 0; i < classes.size(); ++i) {
    classes[i] = model.class_of({&values[i * width], width});
  }
  return classes;
}

nb::tuple kernel_of(const Model& model) {
  return std::visit(
      Overloaded{[](const Linear&) { return nb::make_tuple("linear", 1.0, 0.0, 1); },
                 [](const Polynomial& k) {
                   return nb::make_tuple("poly", k.gamma.value(), k.coef0.value(), k.degree);
                 },
                 [](const Rbf& k) { return nb::make_tuple("rbf", k.gamma->value(), 0.0, 1); },
                 [](const Sigmoid& k) { return nb::make_tuple("sigmoid", *k.gamma, k.coef0, 1); },
                 [](const auto&) { return nb::make_tuple("precomputed", 1.0, 0.0, 1); }},
      model.parts().kernel);
}

nb::object scaling_of(const Model& model) {
  const auto& scaling = model.parts().scaling;
  if (!scaling) return nb::none();
  std::vector<double> shifts;
  std::vector<double> spreads;
  for (std::size_t j = 0; j < scaling->low.size(); ++j) {
    const auto [shift, spread] = column_scale(*scaling, j);
    shifts.push_back(shift);
    spreads.push_back(spread);
  }
  return nb::make_tuple(array_of(std::move(shifts)), array_of(std::move(spreads)));
}

nb::object support_rows_of(const Model& model) {
  if (!model.parts().support_rows) return nb::none();
  const Matrix rows = model.parts().support_rows->to_sparse();
  std::vector<std::size_t> starts(rows.rows() + 1);
  for (std::size_t i = 0; i < starts.size(); ++i) starts[i] = rows.first_cell(i);
  return nb::make_tuple(array_of<double>({rows.values().begin(), rows.values().end()}),
                        array_of<Index>({rows.indices().begin(), rows.indices().end()}),
                        array_of(std::move(starts)));
}

/// The functions' weights on the support rows, or else on the columns, as compressed rows.
nb::tuple output_weights_of(const Model& model) {
  std::vector<double> values;
  std::vector<Index> places;
  std::vector<std::size_t> starts{0};
  for (const DecisionFunction& f : model.parts().functions) {
    values.insert(values.end(), f.coefficients.begin(), f.coefficients.end());
    values.insert(values.end(), f.w.begin(), f.w.end());
    places.insert(places.end(), f.rows.begin(), f.rows.end());
    for (Index j = 0; j < f.w.size(); ++j)
      places.push_back(f.w_columns.empty() ? j : f.w_columns[j]);
    starts.push_back(values.size());
  }
  return nb::make_tuple(array_of(std::move(values)), array_of(std::move(places)),
                        array_of(std::move(starts)));
}

template <class Read>
auto by_function(Read read) {
  return [read](const Model& model) {
    std::vector<double> values;
    for (const DecisionFunction& f : model.parts().functions) values.push_back(read(f));
    return array_of(std::move(values));
  };
}

}  // namespace

void bind_model(nb::module_& module) {
  const auto threads = nb::arg("threads").none();
  nb::class_<Model>(module, "Model")
      .def_static("load", &load_model)
      .def("save", &save_model)
      .def("__getstate__", [](const Model& model) { return serialize(model); })
      .def("__setstate__",
           [](Model& model, const std::string& text) {
             new (&model) Model(parse_model(text, "the pickled model"));
           })
      .def("decision_values",
           over_rows([](const Model& m, const Dataset& data) { return m.decision_values(data); }),
           nb::arg("data"), threads)
      .def("pair_values",
           over_rows([](const Model& m, const Dataset& d) { return m.pair_values(d.features); }),
           nb::arg("data"), threads)
      .def("probabilities", over_rows(std::mem_fn(&Model::probabilities)), nb::arg("data"), threads)
      .def("winners", over_rows(&winners), nb::arg("data"), threads)
      .def("draw_network", [](const Model& model) { return draw_network(model); })
      .def_prop_ro("task", [](const Model& model) { return name_of(model.parts().task); })
      .def_prop_ro("ties", [](const Model& model) { return name_of(model.parts().ties); })
      .def_prop_ro("classes", [](const Model& model) { return model.parts().classes; })
      .def_prop_ro("features", [](const Model& model) { return model.parts().schema.features; })
      .def_prop_ro("feature_names", [](const Model& m) { return m.parts().schema.feature_names; })
      .def_prop_ro("stopped_early", [](const Model& model) { return model.parts().stopped_early; })
      .def("kernel", &kernel_of)
      .def("scaling", &scaling_of)
      .def("support_rows", &support_rows_of)
      .def("output_weights", &output_weights_of)
      .def("offsets", by_function([](const DecisionFunction& f) { return f.b; }))
      .def("calibration_slopes",
           by_function([](const DecisionFunction& f) { return f.calibration.value().slope; }))
      .def("calibration_offsets",
           by_function([](const DecisionFunction& f) { return f.calibration.value().offset; }));
}

}  // namespace hullsvm::python
