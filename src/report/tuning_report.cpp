#include "format/words.hpp"
#include "hullsvm/names.hpp"
#include "report/fit_report.hpp"
#include "support/text.hpp"

namespace hullsvm {
namespace {

std::string grid_text(const Tuning& tuning) {
  Table table;
  std::vector<std::string> cells{tuning.gammas.empty() ? "C" : "gamma \\ C"};
  for (const double c : tuning.cs) cells.push_back(grid_value(c));
  bool has_gaps = false;
  for (std::size_t k = 0; k < tuning.points.size(); ++k) {
    const auto& [c, gamma, score] = tuning.points[k];
    if (k % tuning.cs.size() == 0)
      table.add(std::exchange(cells, {gamma ? grid_value(*gamma) : ""}));
    cells.push_back(score ? score_text(tuning, *score) + (k == tuning.best ? "*" : "") : "-");
    has_gaps = has_gaps || !score;
  }
  table.add(cells);
  if (tuning.stop_reason)
    return table.text() + describe(*tuning.stop_reason) + ", before the points marked -.\n";
  return table.text() +
         (has_gaps ? "The points marked - were too slow, and were passed over.\n" : "");
}

/// Where the best point is at an end of the grid, and better than the next one in.
std::string edge_advice(const Tuning& tuning) {
  const GridPoint& best = tuning.points[tuning.best];
  const auto beats_neighbour = [&](const std::vector<double>& values, double own,
                                   std::size_t step) {
    if (values.size() < 3 || (own != values.front() && own != values.back())) return false;
    return tuning.points[own == values.front() ? tuning.best + step : tuning.best - step].score !=
           best.score;
  };
  const char* option = beats_neighbour(tuning.cs, best.c, 1) ? "--C"
                       : beats_neighbour(tuning.gammas, best.gamma.value_or(0), tuning.cs.size())
                           ? "--gamma"
                           : nullptr;
  if (option == nullptr) return "";
  return fmt::format(
      "That is at the edge of the grid. Other values, as in {} A,B,C, may do better.\n", option);
}

}  // namespace

std::string report_text(const Dataset& data, const Tuning& tuning) {
  const Fit& fit = tuning.fit;
  return fmt::format(
      "{}\n{}:\n{}\nBest: {}, of {} searched in {:.3g} s.\n{}{}\n{} on all rows: {}.\n{}",
      describe(data), score_name(tuning), grid_text(tuning), describe(tuning.points[tuning.best]),
      count_of(tuning.points.size(), "point"), tuning.seconds, edge_advice(tuning),
      validation_text(fit), fit.status == Status::optimal ? "The model" : "The unfinished model",
      problem_text(fit), evidence_text(fit));
}

std::string report_json(const Dataset& data, const Tuning& tuning, const ReportContext& context) {
  const bool regresses = tuning.fit.options.task == Task::regress;
  Json grid = Json::array();
  for (const auto& [c, gamma, score] : tuning.points) {
    Json& point = grid.emplace_back(Json{{"C", c}});
    if (gamma) point["gamma"] = *gamma;
    point[regresses ? "mean_squared_error" : "accuracy"] = json_of(score);
  }
  Json json = json_of(data, tuning.fit, context);
  if (tuning.stop_reason) json["search_stop_reason"] = name_of(*tuning.stop_reason);
  json["best"] = grid[tuning.best];
  json["grid"] = std::move(grid);
  json["fold_of_row"] = json_of_counts<Index>(assign_folds(data, tuning.fit.options));
  json["seconds"]["search"] = tuning.seconds;
  return to_text(json);
}

}  // namespace hullsvm
