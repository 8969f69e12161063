#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "format/words.hpp"
#include "report/fit_report.hpp"
#include "support/numerals.hpp"
#include "support/text.hpp"

namespace hullsvm {
namespace {

/// The solution without the specks that rounding leaves where a coordinate is 0.
Solution<double> tidied(Solution<double> solution) {
  double scale = 0;
  for (std::size_t j = 0; j < std::min(solution.w.size(), solution.positive_point.size()); ++j) {
    scale += std::abs(solution.w[j]) *
             (std::abs(solution.positive_point[j]) + std::abs(solution.negative_point[j]));
  }
  if (solution.b && !solution.epsilon && std::abs(*solution.b) < 1e-13 * std::max(scale, 1.0))
    solution.b = 0;
  for (auto* values : {&solution.w, &solution.positive_point, &solution.negative_point}) {
    double largest = 0;
    for (const double value : *values) largest = std::max(largest, std::abs(value));
    for (double& value : *values) value = std::abs(value) < 4e-15 * largest ? 0 : value;
  }
  return solution;
}

template <class Scalar>
class FitText {
 public:
  FitText(const Dataset& data, const Fit& fit, const Solution<Scalar>& solution,
          const ReportContext& context)
      : data_(data), fit_(fit), s_(solution), context_(context) {}

  std::string text() const {
    return describe(data_) + classes() + '\n' + headline() + '\n' + answer() + '\n' + support() +
           '\n' + evidence_text(fit_) + validation_text(fit_) + advice_text(fit_, context_);
  }

 private:
  bool has_hard_margin() const { return std::holds_alternative<HardMargin>(fit_.options.margin); }
  Task task() const { return fit_.options.task; }
  std::string hulls() const { return s_.mu ? "reduced hulls" : "hulls"; }

  std::string number(const Scalar& value) const {
    const auto& digits = fit_.options.digits;
    return digits && fit_.status != Status::stopped ? with_digits(Rational(value), *digits)
                                                    : shown_both_ways(value);
  }

  std::string vector(const std::vector<Scalar>& values) const {
    if (!fit_.options.digits) return shown(std::span(values));
    std::string text;
    for (const Scalar& value : values) text += (text.empty() ? "(" : ", ") + number(value);
    return text + ")";
  }

  std::string classes() const {
    if (task() != Task::classify) return "";
    const auto rows_of = [&](const std::string& name) {
      const auto label =
          std::find(data_.classes.begin(), data_.classes.end(), name) - data_.classes.begin();
      return count_of(
          static_cast<std::size_t>(std::count(data_.labels.begin(), data_.labels.end(), label)),
          "row");
    };
    return printable(fmt::format("Negative class: {} ({}). Positive class: {} ({}).",
                                 fit_.classes[0], rows_of(fit_.classes[0]), fit_.classes[1],
                                 rows_of(fit_.classes[1]))) +
           '\n';
  }

  std::string headline() const {
    const std::string problem = problem_text(fit_);
    if (fit_.status == Status::overlap && task() == Task::one_class) {
      return fmt::format("The reduced hull holds the origin, so there is no boundary for: {}.\n",
                         problem);
    }
    if (fit_.status == Status::overlap) {
      return fmt::format("The {} overlap, so there is no classifier for: {}.\n", hulls(), problem);
    }
    if (fit_.status == Status::stopped) {
      return fmt::format("{}: {}.\nThis is the best so far, not the optimum.\n",
                         describe(*fit_.stop_reason), problem);
    }
    constexpr std::array results{"classifier", "regression", "boundary of one class"};
    return fmt::format("{} {}: {}.\n", fit_.breaks_mercer ? "Stationary" : "Optimal",
                       results.at(static_cast<std::size_t>(task())), problem);
  }

  std::string answer() const {
    Table table;
    if (fit_.status == Status::overlap) {
      table.add({"common point", s_.positive_point.empty()
                                     ? "in feature space, made of the rows below"
                                     : vector(s_.positive_point)});
      return table.text();
    }
    if (!s_.w.empty()) table.add({"w", vector(s_.w)});
    if (!s_.columns.empty()) table.add({"", "in the columns that the data uses; see --json"});
    if (s_.b) table.add({"b", number(*s_.b)});
    if (task() != Task::regress) add_distance(table);
    if (!s_.positive_point.empty() && task() == Task::one_class) {
      table.add({"p", vector(s_.positive_point)});
    } else if (!s_.positive_point.empty()) {
      table.add({"p (" + fit_.classes[1] + ")", vector(s_.positive_point)});
      table.add({"q (" + fit_.classes[0] + ")", vector(s_.negative_point)});
    }
    for (const auto& [name, value] :
         {std::pair{"mu", &s_.mu}, {"nu", &s_.nu}, {"C", &s_.c}, {"epsilon", &s_.epsilon}}) {
      if (*value) table.add({name, number(**value)});
    }
    if (s_.objective && !has_hard_margin()) table.add({"objective", number(*s_.objective)});
    if (const auto& slack = fit_.slack) {
      std::string text = fmt::format("{} in all on {}, at most {}", brief(slack->total),
                                     count_of(slack->rows, "row"), brief(slack->largest));
      if (task() == Task::classify) text += fmt::format("; {} misclassified", slack->misclassified);
      table.add({"slack", slack->rows == 0 ? "none" : text});
    }
    return table.text();
  }

  void add_distance(Table& table) const {
    const char* units = fit_.options.scale != Scale::none ? " in scaled units" : "";
    if (fit_.status == Status::stopped) {
      table.add({"distance", fmt::format("between {} and {}{}", brief(fit_.bounds.lower),
                                         brief(fit_.bounds.upper), units)});
      return;
    }
    if (const auto width = width_of(fit_)) table.add({"width", brief(*width) + units});
    table.add({"distance^2", number(s_.distance_squared) + units});
  }

  std::string support() const {
    constexpr std::size_t most = 20;
    const bool cut = s_.support.size() > most;
    Table table;
    table.add({"row", task() == Task::classify ? "class" : "", "weight", s_.b ? "alpha" : ""});
    for (std::size_t k = 0; k < (cut ? most / 4 : s_.support.size()); ++k) {
      const auto& [row, weight, alpha] = s_.support[k];
      table.add({std::to_string(data_.row_number(row)),
                 task() == Task::classify ? data_.classes[data_.labels[row]] : "", brief(weight),
                 s_.b ? brief(alpha) : ""});
    }
    if (cut) table.add({"...", "--json lists them all"});
    if (s_.support.empty()) return "No support rows.\n";
    const char* role = task() == Task::regress
                           ? "They lie on or outside the tube, above it where alpha is positive"
                       : task() == Task::one_class
                           ? "The weights sum to 1 and give the point nearest the origin"
                       : fit_.status == Status::overlap
                           ? "Each class's weights sum to 1 and give that point"
                           : "Each class's weights sum to 1 and give its nearest point";
    return fmt::format("{}. {}:\n{}", count_of(s_.support.size(), "support row"), role,
                       table.text());
  }

  const Dataset& data_;
  const Fit& fit_;
  const Solution<Scalar>& s_;
  const ReportContext& context_;
};

}  // namespace

std::string problem_text(const Fit& fit) {
  const TrainOptions& options = fit.options;
  std::string text = describe(options.margin);
  if (options.task != Task::classify) text.erase(0, text.find("with ") + 5);
  if (options.tube.epsilon) text += ", epsilon = " + short_form(*options.tube.epsilon);
  if (options.tube.nu) text += ", nu = " + short_form(*options.tube.nu);
  return text + ", " + describe(options.kernel) +
         (options.scale != Scale::none ? ", scaled columns" : "");
}

std::string report_summary(const Fit& fit) {
  const auto [title, facts] = headline_of(fit);
  return title + (facts.empty() ? "." : ": " + facts + ".");
}

std::string report_text(const Dataset& data, const Fit& fit, const ReportContext& context) {
  if (!fit.pairs.empty()) return describe(data) + pairs_text(fit, context);
  if (fit.many_digits) return FitText(data, fit, *fit.many_digits, context).text();
  if (fit.options.exact && fit.exact) return FitText(data, fit, *fit.exact, context).text();
  return FitText(data, fit, fit.exact ? fit.solution : tidied(fit.solution), context).text();
}

}  // namespace hullsvm
