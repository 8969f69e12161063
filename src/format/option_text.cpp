#include "format/option_text.hpp"

#include <algorithm>

#include "data/read/records.hpp"
#include "hullsvm/names.hpp"
#include "support/fail.hpp"
#include "support/text.hpp"

namespace hullsvm {

Number number_of(std::string_view option, const std::string& text) {
  try {
    return Number::parse(text);
  } catch (const Error& error) {
    fail("{}: {}", option, error.what());
  }
}

std::size_t count_of_option(std::string_view option, const std::string& text) {
  const Number number = number_of(option, text);
  constexpr double largest = 1e15;
  if (denominator(number.exact()) != 1 || number.value() < 0 || number.value() > largest) {
    fail("{} {} must be a whole number from 0 to {:g}.", option, text, largest);
  }
  return static_cast<std::size_t>(number.value());
}

Kernel KernelText::meaning() const {
  const std::string kind = name.value_or("linear");
  const auto allow = [&](const Text& given, const char* option, bool allowed, const char* kernels) {
    if (given && !allowed) {
      fail("{} goes with --kernel {}, but the kernel is {}.", option, kernels, kind);
    }
  };
  allow(degree, "--degree", kind == "poly", "poly");
  allow(coef0, "--coef0", kind == "poly" || kind == "sigmoid", "poly or sigmoid");
  allow(gamma, "--gamma", kind != "linear" && kind != "precomputed", "rbf, poly or sigmoid");
  allow(sigma, "--sigma", kind == "rbf", "rbf");
  if (gamma && sigma) fail("--gamma and --sigma set the same width. Give one of them.");

  std::optional<Number> width;
  if (gamma) width = number_of("--gamma", *gamma);
  if (sigma) {
    const Rational value = number_of("--sigma", *sigma).exact();
    if (value <= 0) fail("--sigma {} must be above 0.", *sigma);
    width = Rational(1 / (2 * value * value));
  }
  if (kind == "linear") return Linear{};
  if (kind == "precomputed") return Precomputed{};
  if (kind == "rbf") return Rbf{width};
  if (kind == "sigmoid") {
    return Sigmoid{width ? std::optional(width->value()) : std::nullopt,
                   number_of("--coef0", coef0.value_or("0")).value()};
  }
  constexpr std::size_t far_too_high = 1'000'000;
  return Polynomial{
      number_of("--gamma", gamma.value_or("1")), number_of("--coef0", coef0.value_or("1")),
      static_cast<int>(std::min(count_of_option("--degree", degree.value_or("2")), far_too_high))};
}

Tube MarginText::tube(Task task) const {
  Tube tube;
  if (epsilon) tube.epsilon = number_of("--epsilon", *epsilon);
  if (nu && task == Task::regress) tube.nu = number_of("--nu", *nu);
  return tube;
}

Margin MarginText::meaning(Task task) const {
  if (nu && task == Task::regress) return MarginText{c, {}, mu, loss, {}}.meaning(task);
  if ((c ? 1 : 0) + (nu ? 1 : 0) + (mu ? 1 : 0) > 1) {
    fail("--C, --nu and --mu are three ways to set one margin. Give one of them.");
  }
  const Loss kind = from_name<Loss>(loss.value_or("hinge"));
  if (c) return SoftMargin{number_of("--C", *c), kind};
  if (kind == Loss::squared || (loss && !nu && !mu)) fail("--loss {} needs --C.", *loss);
  if (nu) return NuMargin{number_of("--nu", *nu)};
  if (mu) return MuMargin{number_of("--mu", *mu)};
  return HardMargin{};
}

ClassWeights class_weights_of(const std::string& text) {
  if (text == "balanced") return {.balanced = true};
  ClassWeights weights;
  for (const std::string& item : list_of(text)) {
    const std::size_t mark = item.find_last_of("=:");
    if (mark == std::string::npos) {
      fail("--class-weight {}: write \"balanced\", or weights by label as in A=2,B=1.",
           quote(item));
    }
    weights.by_class.emplace_back(std::string(trim(item.substr(0, mark))),
                                  number_of("--class-weight", item.substr(mark + 1)));
  }
  return weights;
}

char delimiter_of(const std::string& text) {
  if (text == "tab" || text == "\\t") return '\t';
  if (text == "space") return ' ';
  if (text.size() != 1 || text == "\"" || text == "\n" || text == "\r" || is_digit(text[0])) {
    fail("--delimiter {} must be one punctuation mark, \"tab\" or \"space\".", quote(text));
  }
  return text[0];
}

char decimal_of(const std::string& text) {
  if (text != "." && text != ",") fail("--decimal {} must be a point or a comma.", quote(text));
  return text[0];
}

std::vector<std::string> list_of(const std::string& text) {
  const std::string line = text + '\n';
  RecordReader reader(line, ',');
  if (!reader.next()) fail("a quote in {} is never closed.", quote(text));
  return {reader.fields().begin(), reader.fields().end()};
}

std::vector<double> numbers_of(std::string_view option, const std::string& text) {
  std::vector<double> numbers;
  for (const std::string& item : list_of(text)) numbers.push_back(number_of(option, item).value());
  return numbers;
}

}  // namespace hullsvm
