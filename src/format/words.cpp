#include "format/words.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "support/numerals.hpp"
#include "support/overloaded.hpp"
#include "support/text.hpp"

namespace hullsvm {
namespace {

/// Wider cells, such as long fractions, do not push the other rows' columns aside.
constexpr std::size_t widest_aligned = 44;

template <class Scalar, class Show>
std::string tuple(std::span<const Scalar> values, const Show& show) {
  constexpr std::size_t most = 12;
  std::string text = "(";
  for (std::size_t j = 0; j < std::min(values.size(), most); ++j) {
    text += (j > 0 ? ", " : "") + show(values[j]);
  }
  return text + (values.size() > most ? fmt::format(", and {} more)", values.size() - most) : ")");
}

}  // namespace

std::string short_form(const Number& number) {
  const std::string decimal = brief(number.value());
  return parse_rational(decimal) == number.exact() ? decimal : brief(number.exact());
}

std::string Table::text() const {
  std::vector<std::size_t> widths;
  for (const auto& row : rows_) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t j = 0; j + 1 < row.size(); ++j) {
      const std::size_t width = character_count(row[j]);
      if (width <= widest_aligned) widths[j] = std::max(widths[j], width);
    }
  }
  std::string text;
  for (const auto& row : rows_) {
    std::string line;
    for (std::size_t j = 0; j < row.size(); ++j) {
      if (widths[j] == 0 && row[j].empty()) continue;
      line += "  " + printable(row[j]);
      line.append(widths[j] - std::min(widths[j], character_count(row[j])), ' ');
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

std::string shown(double value) { return brief(value); }
std::string shown(const Rational& value) { return value.str(); }

std::string shown_both_ways(double value) { return brief(value); }
std::string shown_both_ways(const Rational& value) {
  const double rounded = to_double(value);
  if (denominator(value) == 1 || !std::isnormal(rounded)) return value.str();
  const std::string decimal = brief(rounded);
  return fmt::format("{} {} {}", value.str(), parse_rational(decimal) == value ? "=" : "~",
                     decimal);
}

std::string shown(std::span<const double> values) {
  return tuple(values, [](double value) { return brief(value); });
}

std::string shown(std::span<const Rational> values) {
  return tuple(values, [](const Rational& value) { return value.str(); });
}

std::string describe(const Dataset& data) {
  const Schema& schema = data.schema;
  std::string text = fmt::format("{}: {}", data.name, count_of(data.rows(), "row"));
  if (data.rows_left_out > 0) text += fmt::format(" ({} left out)", data.rows_left_out);
  text += ", " + count_of(data.features.columns(), "feature");
  if (schema.index_base) text += fmt::format(" numbered from {}", *schema.index_base);
  if (schema.table_width > 0) {
    constexpr std::size_t most = 6;
    std::vector<std::string> names;
    for (std::size_t j = 0; j < schema.features; ++j) {
      if (schema.features <= most || j < 2 || j + 1 == schema.features) {
        names.push_back(schema.feature_name(j));
      } else if (j == 2) {
        names.emplace_back("...");
      }
    }
    text += fmt::format(" ({})", fmt::join(names, ", "));
  }
  if (schema.table_width > 0 && schema.label_position) {
    const std::string column = schema.label_name.empty()
                                   ? fmt::format("column {}", *schema.label_position + 1)
                                   : schema.label_name;
    constexpr std::array roles{"; labels from ", "; targets from ", "; leaving out the labels in "};
    text += roles.at(static_cast<std::size_t>(data.read_options.task)) + column;
  }
  if (data.read_options.weight) text += "; row weights from " + *data.read_options.weight;
  return printable(text) + '\n';
}

std::string describe(const Kernel& kernel) {
  return std::visit(
      Overloaded{[](const Linear&) -> std::string { return "linear kernel"; },
                 [](const Polynomial& k) {
                   return fmt::format("kernel ({}x.x' {} {})^{}",
                                      k.gamma.value() == 1 ? "" : short_form(k.gamma) + " ",
                                      k.coef0.value() < 0 ? '-' : '+',
                                      short_form(Rational(abs(k.coef0.exact()))), k.degree);
                 },
                 [](const Rbf& k) {
                   return "RBF kernel with gamma = " + brief(k.gamma.value_or(0.0).value());
                 },
                 [](const Sigmoid& k) {
                   return fmt::format("kernel tanh({} x.x' {} {})", brief(k.gamma.value_or(0)),
                                      k.coef0 < 0 ? '-' : '+', brief(std::abs(k.coef0)));
                 },
                 [](const Precomputed&) -> std::string { return "precomputed kernel"; },
                 [](const CustomKernel&) -> std::string { return "custom kernel"; }},
      kernel);
}

std::string describe(StopReason reason) {
  switch (reason) {
    case StopReason::iteration_limit:
      return "Stopped at the limit on iterations";
    case StopReason::time_limit:
      return "Stopped at the time limit";
    case StopReason::interrupted:
      return "Interrupted";
    case StopReason::stalled:
      return "Stopped because further steps made no progress";
    case StopReason::unresolved:
      return "Stopped because the hulls are closer than floating point resolves";
    case StopReason::not_mercer:
      return "Stopped because the kernel has no feature space";
  }
  return "";
}

std::string describe(Algorithm algorithm) {
  constexpr std::array names{"The default", "Gilbert's algorithm", "MDM", "Wolfe's method"};
  return names.at(static_cast<std::size_t>(algorithm));
}

std::pair<std::string, std::string> headline_of(const Fit& fit) {
  const Solution<double>& s = fit.solution;
  const bool hard = std::holds_alternative<HardMargin>(fit.options.margin);
  const Task task = fit.options.task;
  const char* overlap = task == Task::one_class ? "The reduced hull holds the origin"
                        : hard                  ? "The hulls overlap"
                                                : "The reduced hulls overlap";
  const char* title = fit.status == Status::overlap   ? overlap
                      : fit.status == Status::stopped ? "Stopped early, not at the optimum"
                      : task == Task::regress         ? "Regression"
                      : task == Task::one_class       ? "One class"
                      : hard                          ? "Optimal margin"
                                                      : "Soft margin";
  std::vector<std::string> facts;
  if (!fit.pairs.empty())
    facts.push_back(fmt::format("{} classes, one against one", fit.classes.size()));
  if (!fit.pairs.empty() && !hard) facts.push_back(describe(fit.options.margin));
  if (!is_linear(fit.options.kernel)) facts.push_back(describe(fit.options.kernel));
  if (const auto width = width_of(fit)) facts.push_back(fmt::format("width {:.4g}", *width));
  for (const auto& [name, value] :
       {std::pair{"μ", s.mu}, {"ν", s.nu}, {"C", s.c}, {"ε", s.epsilon}}) {
    if (value) facts.push_back(fmt::format("{} = {:.4g}", name, *value));
  }
  if (fit.status == Status::overlap && task == Task::classify && fit.pairs.empty()) {
    facts.emplace_back("one point lies in both, so no plane separates them");
  }
  return {title, fmt::format("{}", fmt::join(facts, ", "))};
}

std::string describe(const Contact& contact) {
  if (contact.nu == contact.largest_nu) {
    return fmt::format("The reduced hulls meet even at the smallest mu, {}, so no nu works.",
                       brief(contact.mu));
  }
  return fmt::format(
      "First contact is at mu = {}.\nA classifier exists for nu above {} and up to {}.",
      brief_with_decimal(contact.mu), brief_with_decimal(contact.nu),
      brief_with_decimal(contact.largest_nu));
}

std::string describe(const GridPoint& point) {
  return "C = " + grid_value(point.c) +
         (point.gamma ? ", gamma = " + grid_value(*point.gamma) : "");
}

std::string grid_value(double value) {
  const double inverse = 1 / value;
  int exponent = 0;
  const bool is_halving = inverse > 1 && inverse < 1e6 && std::frexp(inverse, &exponent) == 0.5;
  return is_halving ? fmt::format("1/{}", inverse) : brief(value);
}

std::string score_name(const Tuning& tuning) {
  return fmt::format(
      "{} in {}-fold cross-validation",
      tuning.fit.options.task == Task::regress ? "Mean squared error" : "Accuracy (%)",
      tuning.fit.validation->folds);
}

std::string score_text(const Tuning& tuning, double score) {
  return tuning.fit.options.task == Task::regress ? fmt::format("{:.4g}", score)
                                                  : fmt::format("{:.2f}", 100 * score);
}

std::string describe_shape(std::optional<int> dimension, std::size_t vertices, std::size_t facets) {
  constexpr std::array shapes{"a point", "a segment", "a polygon", "a solid"};
  std::string corners = count_of(vertices, "vertex", "vertices");
  if (!dimension) return corners;
  return fmt::format("{} with {}{}", shapes.at(static_cast<std::size_t>(*dimension)), corners,
                     dimension == 3 ? " and " + count_of(facets, "face") : "");
}

std::vector<std::size_t> row_numbers(const Dataset& data, const std::vector<Index>& rows) {
  std::vector<std::size_t> numbers;
  numbers.reserve(rows.size());
  for (const Index row : rows) numbers.push_back(data.row_number(row));
  return numbers;
}

std::string list_rows(const Dataset& data, const std::vector<Index>& rows) {
  constexpr std::size_t most = 8;
  return rows.size() > most ? count_of(rows.size(), "row")
                            : fmt::format("{}", fmt::join(row_numbers(data, rows), " "));
}

std::string describe(const Margin& margin) {
  return std::visit(
      Overloaded{[](const HardMargin&) -> std::string { return "hard margin"; },
                 [](const SoftMargin& m) {
                   return fmt::format("soft margin with C = {}{}", short_form(m.c),
                                      m.loss == Loss::squared ? " and squared slack" : "");
                 },
                 [](const MuMargin& m) { return "soft margin with mu = " + short_form(m.mu); },
                 [](const NuMargin& m) { return "soft margin with nu = " + short_form(m.nu); }},
      margin);
}

}  // namespace hullsvm
