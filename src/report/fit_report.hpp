#pragma once

#include "format/json.hpp"
#include "hullsvm/report.hpp"

// The parts of a fit's report that other reports also hold.
namespace hullsvm {

Json json_of(const Dataset& data, const Fit& fit, const ReportContext& context);
Json json_of(const RegressionErrors& errors);

/// The report of more than two classes, below its first line.
std::string pairs_text(const Fit& fit, const ReportContext& context);
/// Empty if there was no cross-validation.
std::string validation_text(const Fit& fit);
std::string errors_text(const RegressionErrors& errors);

/// The problem that was solved, in words.
std::string problem_text(const Fit& fit);
/// How the answer was found, proved and checked.
std::string evidence_text(const Fit& fit);
/// What to try next, if the fit leaves anything to wish for.
std::string advice_text(const Fit& fit, const ReportContext& context);

}  // namespace hullsvm
