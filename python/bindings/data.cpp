#include "bindings.hpp"
#include "data/scaling.hpp"
#include "support/large_block.hpp"

namespace hullsvm::python {
namespace {

template <class T, int dimensions = 1>
using Input = nb::ndarray<const T, nb::ndim<dimensions>, nb::c_contig, nb::device::cpu>;

template <class To, class Array>
std::vector<To> copy_of(const Array& array) {
  std::vector<To> values;
  reserve_large(values, array.size());
  values.assign(array.data(), array.data() + array.size());
  return values;
}

template <class Real>
Dataset dense(const Input<Real, 2>& x) {
  const nb::gil_scoped_release released;
  return make_unlabelled_dataset(Matrix::dense(x.shape(0), x.shape(1), copy_of<double>(x)));
}

Dataset sparse(std::size_t columns, const Input<std::size_t>& starts, const Input<Index>& indices,
               const Input<double>& values) {
  return make_unlabelled_dataset(Matrix::sparse(columns, copy_of<std::size_t>(starts),
                                                copy_of<Index>(indices), copy_of<double>(values)));
}

}  // namespace

void bind_data(nb::module_& module) {
  nb::class_<Dataset>(module, "Dataset")
      .def_static("dense", &dense<double>)
      .def_static("dense", &dense<float>)
      .def_static("sparse", &sparse)
      .def_static("exact",
                  [](const std::vector<std::vector<Rational>>& rows) {
                    return make_exact_dataset(rows, {});
                  })
      .def("set_labels",
           [](Dataset& data, std::vector<std::string> classes, const Input<Index>& labels) {
             data.classes = std::move(classes);
             data.labels = copy_of<Index>(labels);
           })
      .def("set_targets",
           [](Dataset& data, const Input<double>& y) { data.targets = copy_of<double>(y); })
      .def("set_row_weights",
           [](Dataset& data, const Input<double>& w) { data.row_weights = copy_of<double>(w); })
      .def("set_feature_names",
           [](Dataset& data, std::vector<std::string> names) {
             data.schema.feature_names = std::move(names);
           })
      .def(
          "cell_variance",
          [](const Dataset& data) { return cell_variance(data.features, data.row_weights); },
          nb::call_guard<nb::gil_scoped_release>())
      .def(
          "worst_violators",
          [](const Dataset& data, std::vector<Rational> w, const Rational& b, std::size_t count,
             double allowance) {
            return worst_violators(data, {std::move(w), b}, count, allowance);
          },
          nb::call_guard<nb::gil_scoped_release>());
}

}  // namespace hullsvm::python
