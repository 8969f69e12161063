#include <algorithm>

#include "format/words.hpp"
#include "hullsvm/names.hpp"
#include "report/fit_report.hpp"
#include "support/numerals.hpp"
#include "support/text.hpp"

namespace hullsvm {
namespace {

std::string headline(const Fit& fit) {
  const auto overlaps = static_cast<std::size_t>(
      std::count_if(fit.pairs.begin(), fit.pairs.end(),
                    [](const Fit& pair) { return pair.status == Status::overlap; }));
  if (overlaps > 0) {
    return fmt::format(
        "The hulls overlap in {} of the {} pairs, so there is no classifier for: {}.\n", overlaps,
        fit.pairs.size(), problem_text(fit));
  }
  if (fit.status == Status::stopped) {
    return fmt::format("{}: {}.\nThis is the best so far, not the optimum.\n",
                       describe(*fit.stop_reason), problem_text(fit));
  }
  return fmt::format("{} classifiers for {} pairs: {}.\n",
                     fit.breaks_mercer ? "Stationary" : "Optimal", fit.pairs.size(),
                     problem_text(fit));
}

std::string outcome_of(const Fit& pair) {
  const bool exact = pair.options.exact && pair.exact;
  if (pair.status == Status::overlap && !pair.solution.positive_point.empty()) {
    return "common point " +
           (exact ? shown(pair.exact->positive_point) : shown(pair.solution.positive_point));
  }
  if (pair.status != Status::optimal) return "";
  if (exact) return "distance^2 " + brief_with_decimal(pair.exact->distance_squared);
  const auto width = width_of(pair);
  std::string text = width ? "width " + brief(*width) : "constant";
  return pair.slack ? fmt::format("{}; {} misclassified", text, pair.slack->misclassified) : text;
}

}  // namespace

std::string pairs_text(const Fit& fit, const ReportContext& context) {
  constexpr std::size_t most = 28;
  std::vector<const Fit*> shown;
  shown.reserve(fit.pairs.size());
  for (const Fit& pair : fit.pairs) shown.push_back(&pair);
  std::stable_partition(shown.begin(), shown.end(),
                        [](auto* pair) { return pair->status != Status::optimal; });
  const auto worst = std::find_if(shown.begin(), shown.end(),
                                  [&](auto* pair) { return pair->status == fit.status; });
  Fit example = worst == shown.end() ? fit.pairs[0] : **worst;
  example.contact.reset();  // Another pair may need another nu.

  Table table;
  table.add({"negative", "positive", "status", "support", ""});
  for (std::size_t k = 0; k < std::min(shown.size(), most); ++k) {
    const Fit& pair = *shown[k];
    table.add({pair.classes[0], pair.classes[1], name_of(pair.status),
               count_of(pair.solution.support.size(), "row"), outcome_of(pair)});
  }
  const std::string rest = shown.size() > most ? "  ...  --json lists them all\n" : "";
  return fmt::format("{} classes, one against one: {}.\n\n{}\n{}{}\n{}{}{}", fit.classes.size(),
                     quote_list(fit.classes), headline(fit), table.text(), rest, evidence_text(fit),
                     validation_text(fit),
                     fit.status == Status::optimal ? "" : advice_text(example, context));
}

}  // namespace hullsvm
