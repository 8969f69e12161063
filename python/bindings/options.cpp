#include <map>

#include "bindings.hpp"
#include "format/option_text.hpp"

namespace hullsvm::python {
namespace {

class GivenOptions {
 public:
  explicit GivenOptions(const nb::dict& given) {
    for (const auto [key, value] : given) left_[nb::str(key).c_str()] = nb::str(value).c_str();
  }

  Text take(const std::string& name) {
    const auto node = left_.extract(name);
    return node ? Text(node.mapped()) : std::nullopt;
  }

  template <class Target>
  void take(const std::string& name, Target& target) {
    const Text text = take(name);
    if (!text) return;
    if constexpr (std::is_same_v<Target, bool>) {
      target = *text == "True";
    } else if constexpr (std::is_enum_v<Target>) {
      target = from_name<Target>(*text);
    } else if constexpr (std::is_same_v<Target, std::optional<double>>) {
      target = number_of(name, *text).value();
    } else {
      target = count_of_option(name, *text);
    }
  }

  void require_all_taken() const {
    if (left_.empty()) return;
    throw nb::type_error(("unexpected keyword argument '" + left_.begin()->first + "'").c_str());
  }

 private:
  std::map<std::string, std::string> left_;
};

}  // namespace

TrainOptions options_from(const nb::dict& given) {
  GivenOptions texts(given);
  TrainOptions options;
  texts.take("task", options.task);
  options.kernel = KernelText{texts.take("kernel"), texts.take("degree"), texts.take("coef0"),
                              texts.take("gamma"), texts.take("sigma")}
                       .meaning();
  const MarginText margin{texts.take("C"), texts.take("nu"), texts.take("mu"), texts.take("loss"),
                          texts.take("epsilon")};
  options.margin = margin.meaning(options.task);
  options.tube = margin.tube(options.task);
  texts.take("offset", options.offset);
  texts.take("scale", options.scale);
  texts.take("ties", options.ties);
  texts.take("probabilities", options.probabilities);
  texts.take("seed", options.seed);
  texts.take("solver", options.solver);
  texts.take("algorithm", options.algorithm);
  texts.take("exact", options.exact);
  texts.take("check", options.check);
  texts.take("finds_contact", options.finds_contact);
  texts.take("tol", options.tolerance);
  texts.take("polishes", options.polishes);
  texts.take("max_seconds", options.max_seconds);
  texts.take("max_iterations", options.max_iterations);
  texts.take("threads", options.threads);
  texts.take("memory", options.memory_megabytes);
  texts.require_all_taken();
  return options;
}

}  // namespace hullsvm::python
