#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hullsvm/options.hpp"

// Options as they were typed, and their meaning.
namespace hullsvm {

using Text = std::optional<std::string>;

Number number_of(std::string_view option, const std::string& text);
/// A whole number, which may be written like 1e6.
std::size_t count_of_option(std::string_view option, const std::string& text);

struct KernelText {
  Text name, degree, coef0, gamma, sigma;

  Kernel meaning() const;
};

struct MarginText {
  Text c, nu, mu, loss, epsilon;

  /// For regression, a nu is the tube's.
  Margin meaning(Task task) const;
  Tube tube(Task task) const;
};

ClassWeights class_weights_of(const std::string& text);
char delimiter_of(const std::string& text);
char decimal_of(const std::string& text);

/// Items separated by commas. An item in double quotes may hold commas.
std::vector<std::string> list_of(const std::string& text);

std::vector<double> numbers_of(std::string_view option, const std::string& text);

}  // namespace hullsvm
