#include "hullsvm/names.hpp"
#include "report/fit_report.hpp"
#include "support/numerals.hpp"

namespace hullsvm {
namespace {

Json json_of(const Bounds& bounds) { return {{"lower", bounds.lower}, {"upper", bounds.upper}}; }

void round_fractions(Json& json, std::size_t digits) {
  if (json.is_string()) json = with_digits(Rational(json.get<std::string>()), digits);
  if (!json.is_structured()) return;
  for (Json& part : json) round_fractions(part, digits);
}

Json json_of(const CrossCheck& check) {
  Json json{{"agrees", check.agrees},
            {"exact", check.exact},
            {"method", check.method},
            {"difference", check.difference}};
  if (!check.agrees) json["mismatch"] = check.mismatch;
  return json;
}

Json json_of(const AlgorithmRun& run, Algorithm algorithm) {
  Json json{{"name", name_of(algorithm)}, {"steps", run.steps}, {"bounds", json_of(run.bounds)}};
  if (run.hull_vertices) json["hull_vertices"] = *run.hull_vertices;
  return json;
}

Json json_of(const CrossValidation& found, Task task) {
  Json json{{"folds", found.folds}, {"unfinished_folds", found.unfinished_folds}};
  if (task == Task::regress) {
    json.update(hullsvm::json_of(found.errors));
  } else {
    json["accuracy"] = found.accuracy;
    json["confusion"] = found.confusion;
  }
  return json;
}

void add_function(Json& json, const Dataset& data, const Fit& fit) {
  const auto row_number = [&](Index row) { return data.row_number(row); };
  if (const auto& fractions = fit.exact ? fit.exact : fit.many_digits;
      fractions && fit.options.digits) {
    Json solution;
    add_solution(solution, *fractions, row_number);
    round_fractions(solution, *fit.options.digits);
    json.update(solution);
    json["digits"] = *fit.options.digits;
  } else if (fit.options.exact && fit.exact) {
    add_solution(json, *fit.exact, row_number);
    if (fit.gap) json["gap"] = "0";
  } else {
    add_solution(json, fit.solution, row_number);
    if (fit.status != Status::overlap) json["gap"] = hullsvm::json_of(fit.gap);
  }
  json["bounds"] = json_of(fit.bounds);
  json["proved_exactly"] = fit.exact.has_value();

  if (const auto& slack = fit.slack) {
    json["slack"] = {{"rows", slack->rows},
                     {"misclassified", slack->misclassified},
                     {"total", slack->total},
                     {"largest", slack->largest}};
    if (slack->is_constant) json["constant"] = true;
  }
  if (const auto& contact = fit.contact) {
    json["first_contact"] = {{"mu", contact->mu.str()},
                             {"nu", contact->nu.str()},
                             {"largest_nu", contact->largest_nu.str()}};
  }
}

/// What a pair and the whole fit both have.
Json outcome_of(const Dataset& data, const Fit& fit) {
  Json json{{"status", name_of(fit.status)}};
  if (fit.stop_reason) json["stop_reason"] = name_of(*fit.stop_reason);
  json["classes"] = fit.classes;
  if (fit.pairs.empty()) add_function(json, data, fit);
  for (const Fit& pair : fit.pairs) json["pairs"].push_back(outcome_of(data, pair));
  if (!fit.pairs.empty() && fit.status != Status::overlap) json["gap"] = hullsvm::json_of(fit.gap);
  if (fit.breaks_mercer) json["breaks_mercer"] = true;
  json["method"] = fit.method;
  json["iterations"] = fit.iterations;
  if (fit.algorithm_run) json["algorithm"] = json_of(*fit.algorithm_run, fit.options.algorithm);
  if (fit.check) json["check"] = json_of(*fit.check);
  return json;
}

}  // namespace

Json json_of(const RegressionErrors& errors) {
  return {{"mean_squared_error", errors.mean_squared},
          {"mean_absolute_error", errors.mean_absolute},
          {"r_squared", errors.r_squared}};
}

Json json_of(const Dataset& data, const Fit& fit, const ReportContext& context) {
  Json json = outcome_of(data, fit);
  json["task"] = name_of(fit.options.task);
  json["rows"] = data.rows();
  if (!data.schema.feature_names.empty()) json["features"] = data.schema.feature_names;
  json["kernel"] = json_of(fit.options.kernel);
  if (fit.validation) json["cv"] = json_of(*fit.validation, fit.options.task);
  json["seconds"] = {{"read", context.read_seconds}, {"solve", fit.seconds}};
  return json;
}

std::string report_json(const Dataset& data, const Fit& fit, const ReportContext& context) {
  return to_text(json_of(data, fit, context));
}

}  // namespace hullsvm
