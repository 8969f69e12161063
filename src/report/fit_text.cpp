#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "format/words.hpp"
#include "hullsvm/report.hpp"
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
    std::string problem = describe(fit_.options.margin) + ", " + describe(fit_.options.kernel);
    if (fit_.options.scale != Scale::none) problem += ", scaled columns";
    if (fit_.status == Status::overlap) {
      return fmt::format("The {} overlap, so there is no classifier for: {}.\n", hulls(), problem);
    }
    if (fit_.status == Status::stopped) {
      return fmt::format("{}: {}.\nThis is the best so far, not the optimum.\n",
                         describe(*fit_.stop_reason), problem);
    }
    return fmt::format("{} classifier: {}.\n", fit_.breaks_mercer ? "Stationary" : "Optimal",
                       problem);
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
    add_distance(table);
    if (!s_.positive_point.empty()) {
      table.add({"p (" + fit_.classes[1] + ")", vector(s_.positive_point)});
      table.add({"q (" + fit_.classes[0] + ")", vector(s_.negative_point)});
    }
    for (const auto& [name, value] : {std::pair{"mu", &s_.mu}, {"nu", &s_.nu}, {"C", &s_.c}}) {
      if (*value) table.add({name, number(**value)});
    }
    if (s_.objective && !has_hard_margin()) table.add({"objective", number(*s_.objective)});
    if (const auto& slack = fit_.slack) {
      table.add({"slack", slack->rows == 0
                              ? "none"
                              : fmt::format("{} in all on {}, at most {}; {} misclassified",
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
    table.add({"distance^2", number(s_.distance_squared) + units});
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
    return fmt::format("{}. {}:\n{}", count_of(s_.support.size(), "support row"), role,
                       table.text());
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
    if (fit_.many_digits) {
      return fmt::format("runs at two precisions agree to {} digits", *fit_.options.digits);
    }
    if (!fit_.gap) return "none; there was no time to measure the duality gap";
    if (*fit_.gap > 0.95) return "none; the duality gap is still wide";
    return fmt::format("the relative duality gap is at most {:.1e}",
                       std::max(*fit_.gap * 1.05, 1e-16));
  }

  std::string method() const {
    const auto& run = fit_.algorithm_run;
    if (!run) return fit_.method;
    std::string text = describe(fit_.options.algorithm);
    if (run->hull_vertices) text += fmt::format(" on the hulls' {} vertices", *run->hull_vertices);
    const std::string lower = brief(run->bounds.lower);
    const std::string upper = brief(run->bounds.upper);
    text += fmt::format(
        ": {} to a distance {}", count_of(run->steps, "step"),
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
                                      : in_doubles ? fmt::format(" to {:.0e}",
                                                                 std::max(check->difference, 1e-16))
                                                   : "")});
    }
    table.add({"Time", fmt::format("{:.3g} s", fit_.seconds)});
    return table.text();
  }

  std::string advice() const {
    const auto suggest = [&](std::string_view why, std::string_view options) {
      return context_.command.empty()
                 ? ""
                 : fmt::format("\n{}\n  {} {}\n", why, context_.command, options);
    };
    const bool too_close = fit_.status == Status::overlap ||
                           fit_.stop_reason == StopReason::unresolved ||
                           (has_hard_margin() && fit_.stop_reason == StopReason::stalled);
    if (const auto& contact = fit_.contact) {
      const Rational nu = (contact->nu + std::min(contact->largest_nu, 3 * contact->nu)) / 2;
      const Rational simple = *parse_rational(with_digits(nu, 2));
      const bool fits = simple > contact->nu && simple.compare(contact->largest_nu) <= 0;
      const std::string margin = contact->nu == contact->largest_nu
                                     ? "--C 1"
                                     : "--nu " + (fits ? short_form(simple) : nu.str());
      return suggest(describe(*contact) + " Try:", margin);
    }
    if (too_close && has_hard_margin()) {
      return suggest("A soft margin lets some rows cross. Try:", "--C 1");
    }
    if (too_close) {
      return suggest(
          "A larger nu, or smaller mu, shrinks the hulls further. A C margin always has a "
          "classifier:",
          "--C 1");
    }
    if (fit_.stop_reason == StopReason::not_mercer) {
      return suggest("A soft margin keeps the weights bounded. Try:", "--C 1");
    }
    if (fit_.stop_reason == StopReason::stalled) {
      return "\nColumns of like size (--scale standard), a smaller C or a larger --tol should "
             "help.\n";
    }
    if (fit_.slack && fit_.slack->is_constant) {
      return "\nThe optimum is w = 0: this classifier is constant. A kernel such as --kernel rbf "
             "may do better.\n";
    }
    return "";
  }

  const Dataset& data_;
  const Fit& fit_;
  const Solution<Scalar>& s_;
  const ReportContext& context_;
};

}  // namespace

std::string report_summary(const Fit& fit) {
  const auto [title, facts] = headline_of(fit);
  return title + (facts.empty() ? "." : ": " + facts + ".");
}

std::string report_text(const Dataset& data, const Fit& fit, const ReportContext& context) {
  if (fit.many_digits) return FitText(data, fit, *fit.many_digits, context).text();
  if (fit.options.exact && fit.exact) return FitText(data, fit, *fit.exact, context).text();
  return FitText(data, fit, fit.exact ? fit.solution : tidied(fit.solution), context).text();
}

}  // namespace hullsvm
