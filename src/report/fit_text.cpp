#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "hullsvm/report.hpp"
#include "format/words.hpp"
#include "support/numerals.hpp"
#include "support/text.hpp"

namespace hullsvm {
namespace {

/// The solution without the specks that rounding leaves where a coordinate is 0.
Solution<double> tidied(Solution<double> solution) {
  double scale = 0;
  for (std::size_t j = 0; j < solution.w.size(); ++j) {
    scale += std::abs(solution.w[j]) *
             (std::abs(solution.positive_point[j]) + std::abs(solution.negative_point[j]));
  }
  if (solution.b && std::abs(*solution.b) < 1e-13 * std::max(scale, 1.0)) solution.b = 0;
  for (auto* values : {&solution.w, &solution.positive_point, &solution.negative_point}) {
    double largest = 0;
    for (const double value : *values) largest = std::max(largest, std::abs(value));
    for (double& value : *values) value = std::abs(value) < 4e-15 * largest ? 0 : value;
  }
  return solution;
}

std::string stop_text(StopReason reason) {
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

template <class Scalar>
class FitText {
 public:
  FitText(const Dataset& data, const Fit& fit, const Solution<Scalar>& solution,
          const ReportContext& context)
      : data_(data), fit_(fit), s_(solution), context_(context) {}

  std::string text() const {
    return describe(data_) + classes() + '\n' + headline() + '\n' + answer() + '\n' + support() +
           '\n' + evidence() + advice();
  }

 private:
  bool has_hard_margin() const { return std::holds_alternative<HardMargin>(fit_.options.margin); }
  std::string hulls() const { return s_.mu ? "reduced hulls" : "hulls"; }

  std::string classes() const {
    const auto rows_of = [&](const std::string& name) {
      const auto label = std::find(data_.classes.begin(), data_.classes.end(), name) - data_.classes.begin();
      return count_of(static_cast<std::size_t>(std::count(data_.labels.begin(), data_.labels.end(), label)), "row");
    };
    return printable(fmt::format("Negative class: {} ({}). Positive class: {} ({}).", fit_.classes[0],
                                 rows_of(fit_.classes[0]), fit_.classes[1], rows_of(fit_.classes[1]))) + '\n';
  }

  std::string headline() const {
    std::string problem = describe(fit_.options.margin) + ", " + describe(fit_.options.kernel);
    if (fit_.options.scale != Scale::none) problem += ", scaled columns";
    if (fit_.status == Status::overlap) {
      return fmt::format("The {} overlap, so there is no classifier for: {}.\n", hulls(), problem);
    }
    if (fit_.status == Status::stopped) {
      return fmt::format("{}: {}.\nThis is the best so far, not the optimum.\n",
                         stop_text(*fit_.stop_reason), problem);
    }
    return fmt::format("{} classifier: {}.\n", fit_.breaks_mercer ? "Stationary" : "Optimal", problem);
  }

  std::string answer() const {
    Table table;
    if (fit_.status == Status::overlap) {
      table.add({"common point", s_.positive_point.empty() ? "in feature space, made of the rows below"
                                                           : shown(std::span(s_.positive_point))});
      return table.text();
    }
    if (!s_.w.empty()) table.add({"w", shown(std::span(s_.w))});
    if (!s_.columns.empty()) table.add({"", "in the columns that the data uses; see --json"});
    if (s_.b) table.add({"b", shown_both_ways(*s_.b)});
    add_distance(table);
    if (!s_.positive_point.empty()) {
      table.add({"p (" + fit_.classes[1] + ")", shown(std::span(s_.positive_point))});
      table.add({"q (" + fit_.classes[0] + ")", shown(std::span(s_.negative_point))});
    }
    for (const auto& [name, value] : {std::pair{"mu", &s_.mu}, {"nu", &s_.nu}, {"C", &s_.c}}) {
      if (*value) table.add({name, shown_both_ways(**value)});
    }
    if (s_.objective && !has_hard_margin()) table.add({"objective", shown_both_ways(*s_.objective)});
    if (const auto& slack = fit_.slack) {
      table.add({"slack", slack->rows == 0 ? "none" : fmt::format("{} in all on {}, at most {}; {} misclassified",
                                      brief(slack->total), count_of(slack->rows, "row"),
                                      brief(slack->largest), slack->misclassified)});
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
    table.add({"distance^2", shown_both_ways(s_.distance_squared) + units});
  }

  std::string support() const {
    constexpr std::size_t most = 20;
    const bool cut = s_.support.size() > most;
    Table table;
    table.add({"row", "class", "weight", s_.b ? "alpha" : ""});
    for (std::size_t k = 0; k < (cut ? most / 4 : s_.support.size()); ++k) {
      const auto& [row, weight, alpha] = s_.support[k];
      table.add({std::to_string(data_.row_number(row)), data_.classes[data_.labels[row]],
                 brief(weight), s_.b ? brief(alpha) : ""});
    }
    if (cut) table.add({"...", "--json lists them all"});
    const char* role = fit_.status == Status::overlap
                           ? "Each class's weights sum to 1 and give that point"
                           : "Each class's weights sum to 1 and give its nearest point";
    return fmt::format("{}. {}:\n{}", count_of(s_.support.size(), "support row"), role, table.text());
  }

  std::string proof() const {
    if (fit_.breaks_mercer) {
      return "none. The kernel matrix is not positive semidefinite (Mercer's condition), so there "
             "is no feature space and no certificate";
    }
    if (fit_.status == Status::overlap) {
      return fit_.exact ? "the common point is exact" : "error bounds put a common point here";
    }
    if (fit_.exact) return "exact; the duality gap is 0";
    if (!fit_.gap) return "none; there was no time to measure the duality gap";
    if (*fit_.gap > 0.95) return "none; the duality gap is still wide";
    return fmt::format("the relative duality gap is at most {:.1e}", std::max(*fit_.gap * 1.05, 1e-16));
  }

  std::string method() const {
    const auto& run = fit_.algorithm_run;
    if (!run) return fit_.method;
    constexpr std::array names{"", "Gilbert's algorithm", "MDM", "Wolfe's method"};
    std::string text = names.at(static_cast<std::size_t>(fit_.options.algorithm));
    if (run->hull_vertices) text += fmt::format(" on the hulls' {} vertices", *run->hull_vertices);
    const std::string lower = brief(run->bounds.lower);
    const std::string upper = brief(run->bounds.upper);
    text += fmt::format(": {} to a distance {}", count_of(run->steps, "step"),
                        lower == upper ? "of " + upper : fmt::format("between {} and {}", lower, upper));
    if (fit_.method.empty()) return text;
    return text + (lower == upper ? "; confirmed on all rows" : "; finished by " + fit_.method);
  }

  std::string evidence() const {
    Table table;
    table.add({"Method", method()});
    table.add({"Proof", proof()});
    if (const auto& check = fit_.check; check && !check->agrees) {
      table.add({"Check", "FAILED: " + check->mismatch});
    } else if (check) {
      const bool in_doubles = !check->exact && fit_.status == Status::optimal;
      table.add({"Check", fmt::format("{} agrees{}", check->method,
                                      check->exact ? " exactly"
                                      : in_doubles ? fmt::format(" to {:.0e}", std::max(check->difference, 1e-16)) : "")});
    }
    table.add({"Time", fmt::format("{:.3g} s", fit_.seconds)});
    return table.text();
  }

  std::string advice() const {
    const auto suggest = [&](std::string_view why, std::string_view options) {
      return fmt::format("\n{}\n  {} {}\n", why, context_.command, options);
    };
    const bool too_close = fit_.status == Status::overlap || fit_.stop_reason == StopReason::unresolved ||
                           (has_hard_margin() && fit_.stop_reason == StopReason::stalled);
    if (too_close && has_hard_margin()) {
      return suggest("A soft margin lets some rows cross. Try:", "--C 1");
    }
    if (too_close) {
      return suggest("A larger nu, or smaller mu, shrinks the hulls further. A C margin always has a classifier:", "--C 1");
    }
    if (fit_.stop_reason == StopReason::not_mercer) {
      return suggest("A soft margin keeps the weights bounded. Try:", "--C 1");
    }
    if (fit_.stop_reason == StopReason::stalled) {
      return "\nColumns of like size (--scale standard), a smaller C or a larger --tol should help.\n";
    }
    if (fit_.slack && fit_.slack->is_constant) {
      return "\nThe optimum is w = 0: this classifier is constant. A kernel such as --kernel rbf may do better.\n";
    }
    return "";
  }

  const Dataset& data_;
  const Fit& fit_;
  const Solution<Scalar>& s_;
  const ReportContext& context_;
};

}  // namespace

std::string report_text(const Dataset& data, const Fit& fit, const ReportContext& context) {
  if (fit.options.exact && fit.exact) return FitText(data, fit, *fit.exact, context).text();
  return FitText(data, fit, fit.exact ? fit.solution : tidied(fit.solution), context).text();
}

}  // namespace hullsvm
