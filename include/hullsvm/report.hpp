#pragma once

#include <string>
#include <vector>

#include "hullsvm/hull.hpp"
#include "hullsvm/mercer.hpp"
#include "hullsvm/path.hpp"
#include "hullsvm/trace.hpp"
#include "hullsvm/tune.hpp"

// Results as text for people and as JSON for programs.
namespace hullsvm {

struct ReportContext {
  /// The command that made the fit, without its margin options. Advice builds on it, if it is
  /// given.
  std::string command = "hullsvm train DATA";
  double read_seconds = 0;
};

std::string report_text(const Dataset& data, const Fit& fit, const ReportContext& context = {});
std::string report_json(const Dataset& data, const Fit& fit, const ReportContext& context = {});

/// One sentence.
std::string report_summary(const Fit& fit);

std::string report_text(const Dataset& data, const Tuning& tuning);
std::string report_json(const Dataset& data, const Tuning& tuning,
                        const ReportContext& context = {});

struct Predictions {
  const Model& model;
  const Dataset& data;
  std::vector<double> values;  ///< From Model::decision_values().
  double seconds = 0;
  std::vector<double> probabilities{};  ///< From Model::probabilities(), if they are wanted.
};

/// One line for each row of the file; "NA" for a row that was left out for a missing value.
std::string report_text(const Predictions& predictions, bool with_scores);
std::string report_json(const Predictions& predictions);
/// The accuracy or the errors in one line, or none if the rows have no labels.
std::string report_accuracy(const Predictions& predictions);

std::string report_text(const Dataset& data, const std::vector<Hull>& hulls);
std::string report_json(const Dataset& data, const std::vector<Hull>& hulls);

struct Polytopes {
  std::optional<Number> mu;
  std::vector<Polytope> hulls;
  std::optional<Polytope> difference;
};

std::string report_text(const Dataset& data, const Polytopes& polytopes);
std::string report_json(const Dataset& data, const Polytopes& polytopes);

std::string report_text(const Dataset& data, const MuPath& path);
std::string report_json(const Dataset& data, const MuPath& path);

/// The text has every step of one trace, or a line for each of several.
std::string report_text(const Dataset& data, const TraceComparison& comparison);
std::string report_json(const Dataset& data, const TraceComparison& comparison);

std::string report_text(const Dataset& data, const MercerResult& result);
std::string report_json(const Dataset& data, const MercerResult& result);

}  // namespace hullsvm
