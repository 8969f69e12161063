#include <regex>

#include "bindings.hpp"

namespace hullsvm::python {
namespace {

/// Messages name the command line's options, and here those are keywords.
std::string with_keywords(const std::string& message) {
  static const std::regex option("(^| )--(?=[a-zA-Z])");
  return std::regex_replace(message, option, "$1");
}

}  // namespace

void run_interruptibly(TrainOptions& options, const std::function<void()>& work) {
  std::optional<nb::python_error> raised;
  options.on_progress = [&](const Progress& /*progress*/) {
    const nb::gil_scoped_acquire held;
    if (!raised && PyErr_CheckSignals() != 0) raised.emplace();
    return !raised;
  };
  try {
    const nb::gil_scoped_release released;
    work();
  } catch (const Error&) {
    if (!raised) throw;
  }
  if (raised) throw std::move(*raised);
}

}  // namespace hullsvm::python

NB_MODULE(_core, module) {
  using namespace hullsvm::python;
  module.attr("version") = HULLSVM_VERSION;

  nb::set_leak_warnings(false);  // A notebook's objects outlive the module.
  nb::register_exception_translator([](const std::exception_ptr& thrown, void* /*payload*/) {
    try {
      std::rethrow_exception(thrown);
    } catch (const hullsvm::Error& error) {
      const nb::object type = nb::module_::import_("hullsvm._errors").attr("Error");
      PyErr_Format(type.ptr(), "%s", with_keywords(error.what()).c_str());
    }
  });
  nb::class_<hullsvm::Figure>(module, "Figure")
      .def("svg", &hullsvm::Figure::svg)
      .def("_repr_svg_", &hullsvm::Figure::svg)
      .def("tikz", &hullsvm::Figure::tikz)
      .def("save", [](const hullsvm::Figure& figure, const std::filesystem::path& path) {
        hullsvm::write_file(path, figure.text_for(path));
      });
  bind_data(module);
  bind_model(module);
  bind_fit(module);
  bind_laboratory(module);
}
