#include <numeric>

#include "format/words.hpp"
#include "report/fit_report.hpp"
#include "support/numerals.hpp"
#include "support/text.hpp"

namespace hullsvm {
namespace {

std::string confusion_text(const Fit& fit) {
  constexpr std::size_t most_classes = 26;
  if (fit.classes.size() > most_classes) return "--json has the confusion matrix.\n";
  Table table;
  std::vector<std::string> cells{"true \\ predicted"};
  cells.insert(cells.end(), fit.classes.begin(), fit.classes.end());
  table.add(cells);
  for (std::size_t k = 0; k < fit.classes.size(); ++k) {
    cells = {fit.classes[k]};
    for (const double rows : fit.validation->confusion[k]) cells.push_back(brief(rows));
    table.add(cells);
  }
  return table.text();
}

}  // namespace

std::string errors_text(const RegressionErrors& errors) {
  return fmt::format("Mean squared error: {:.6g}; mean absolute error: {:.6g}; R^2: {:.6g}\n",
                     errors.mean_squared, errors.mean_absolute, errors.r_squared);
}

std::string validation_text(const Fit& fit) {
  if (!fit.validation) return "";
  const CrossValidation& found = *fit.validation;
  std::string text = fmt::format("\nCross-validation with {} folds.", found.folds);
  if (found.unfinished_folds > 0) {
    text += fmt::format(" In {} there was no optimal model, so this is incomplete.",
                        count_of(found.unfinished_folds, "fold"));
  }
  if (fit.options.task == Task::regress) return text + '\n' + errors_text(found.errors);
  if (fit.options.task == Task::one_class) {
    return fmt::format("{} Held-out rows inside: {:.6g}%\n", text, 100 * found.accuracy);
  }
  return fmt::format("{} Accuracy: {:.6g}%\n{}", text, 100 * found.accuracy, confusion_text(fit));
}

}  // namespace hullsvm
