#include <algorithm>

#include "format/words.hpp"
#include "report/fit_report.hpp"
#include "support/numerals.hpp"
#include "support/text.hpp"

namespace hullsvm {
namespace {

std::string proof(const Fit& fit) {
  if (fit.breaks_mercer) {
    return "none. The kernel matrix is not positive semidefinite (Mercer's condition), so there "
           "is no feature space and no certificate";
  }
  const bool exact = fit.pairs.empty()
                         ? fit.exact.has_value()
                         : std::all_of(fit.pairs.begin(), fit.pairs.end(), [&](const Fit& pair) {
                             return pair.exact || pair.status != fit.status;
                           });
  if (fit.status == Status::overlap) {
    return exact ? "the common point is exact" : "error bounds put a common point here";
  }
  if (exact && fit.status == Status::optimal) return "exact; the duality gap is 0";
  if (fit.many_digits) {
    return fmt::format("runs at two precisions agree to {} digits", *fit.options.digits);
  }
  if (!fit.gap) return "none; there was no time to measure the duality gap";
  if (*fit.gap > 0.95) return "none; the duality gap is still wide";
  return fmt::format("the relative duality gap is at most {:.1e}",
                     std::max(*fit.gap * 1.05, 1e-16));
}

std::string method(const Fit& fit) {
  const auto& run = fit.algorithm_run;
  if (!run) return fit.method;
  std::string text = describe(fit.options.algorithm);
  if (run->hull_vertices) text += fmt::format(" on the hulls' {} vertices", *run->hull_vertices);
  const std::string lower = brief(run->bounds.lower);
  const std::string upper = brief(run->bounds.upper);
  text +=
      fmt::format(": {} to a distance {}", count_of(run->steps, "step"),
                  lower == upper ? "of " + upper : fmt::format("between {} and {}", lower, upper));
  if (fit.method.empty()) return text;
  return text + (lower == upper ? "; confirmed on all rows" : "; finished by " + fit.method);
}

}  // namespace

std::string evidence_text(const Fit& fit) {
  Table table;
  table.add({"Method", method(fit)});
  table.add({"Proof", proof(fit)});
  if (const auto& check = fit.check; check && !check->agrees) {
    table.add({"Check", "FAILED: " + check->mismatch});
  } else if (check) {
    const bool in_doubles = !check->exact && fit.status == Status::optimal;
    table.add({"Check", fmt::format("{} agrees{}", check->method,
                                    check->exact ? " exactly"
                                    : in_doubles ? fmt::format(" to {:.0e}",
                                                               std::max(check->difference, 1e-16))
                                                 : "")});
  }
  table.add({"Time", fmt::format("{:.3g} s", fit.seconds)});
  return table.text();
}

std::string advice_text(const Fit& fit, const ReportContext& context) {
  const bool has_hard_margin = std::holds_alternative<HardMargin>(fit.options.margin);
  const auto suggest = [&](std::string_view why, std::string_view options) {
    return context.command.empty() ? ""
                                   : fmt::format("\n{}\n  {} {}\n", why, context.command, options);
  };
  const bool too_close = fit.status == Status::overlap ||
                         fit.stop_reason == StopReason::unresolved ||
                         (has_hard_margin && fit.stop_reason == StopReason::stalled);
  if (fit.options.task == Task::one_class && too_close) {
    return "\nNo plane parts these rows from the origin. --kernel rbf draws a boundary around "
           "them.\n";
  }
  if (const auto& contact = fit.contact) {
    const Rational nu = (contact->nu + std::min(contact->largest_nu, 3 * contact->nu)) / 2;
    const Rational simple = *parse_rational(with_digits(nu, 2));
    const bool fits = simple > contact->nu && simple.compare(contact->largest_nu) <= 0;
    const std::string margin = contact->nu == contact->largest_nu
                                   ? "--C 1"
                                   : "--nu " + (fits ? short_form(simple) : nu.str());
    return suggest(describe(*contact) + " Try:", margin);
  }
  if (too_close && has_hard_margin) {
    return suggest("A soft margin lets some rows cross. Try:", "--C 1");
  }
  if (too_close) {
    return suggest(
        "A larger nu, or smaller mu, shrinks the hulls further. A C margin always has a "
        "classifier:",
        "--C 1");
  }
  if (fit.stop_reason == StopReason::not_mercer) {
    return suggest("A soft margin keeps the weights bounded. Try:", "--C 1");
  }
  if (fit.stop_reason == StopReason::stalled) {
    return "\nColumns of like size (--scale standard), a smaller C or a larger --tol should "
           "help.\n";
  }
  if (fit.slack && fit.slack->is_constant && fit.options.task == Task::regress) {
    return "\nThe optimum is a constant. A smaller --epsilon or a larger --C may do better.\n";
  }
  if (fit.slack && fit.slack->is_constant && fit.options.task == Task::classify) {
    return "\nThe optimum is w = 0: this classifier is constant. A kernel such as --kernel rbf "
           "may do better.\n";
  }
  return "";
}

}  // namespace hullsvm
