#include <algorithm>

#include "data/class_pairs.hpp"
#include "kernel/exact_values.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"
#include "verify/conditions.hpp"

namespace hullsvm {
namespace {

using namespace verifier;

bool is_in_fractions(const Certificate& certificate) {
  return certificate.pairs.empty()
             ? std::holds_alternative<Solution<Rational>>(certificate.claim)
             : std::all_of(certificate.pairs.begin(), certificate.pairs.end(), is_in_fractions);
}

template <class Scalar>
std::string check_in(const Certificate& certificate, const TrainingSet& set) {
  require(!is_exact<Scalar> || certificate.status == Status::overlap ||
              has_exact_values(certificate.definition.kernel),
          "this kernel has no exact values");
  return certificate.definition.task == Task::regress ? check_regression<Scalar>(certificate, set)
                                                      : check_classifier<Scalar>(certificate, set);
}

std::string check(const Certificate& certificate, const TrainingSet& set) {
  require(set.classes() == certificate.classes, "the data has other classes");
  return is_in_fractions(certificate) ? check_in<Rational>(certificate, set)
                                      : check_in<double>(certificate, set);
}

std::string check_pairs(const Certificate& certificate, const TrainingSet::Whole& whole) {
  const auto members = whole->members();
  const auto pairs = class_pairs(members.size());
  require(certificate.pairs.size() == pairs.size(), "it does not cover every pair of classes");
  run_in_turn(pairs.size(), pairs.size(), [&](std::size_t k) {
    const TrainingSet set(whole, Task::classify, rows_of_pair(members, pairs[k]));
    try {
      check(certificate.pairs[k], set);
    } catch (const Rejection& rejection) {
      require(false, "for {} and {}, {}", quote(set.classes()[0]), quote(set.classes()[1]),
              rejection.what());
    }
  });
  const auto overlaps = static_cast<std::size_t>(
      std::count_if(certificate.pairs.begin(), certificate.pairs.end(),
                    [](const Certificate& pair) { return pair.status == Status::overlap; }));
  require((overlaps > 0) == (certificate.status == Status::overlap),
          "its status is not its pairs'");
  if (overlaps == 0)
    return fmt::format("the classifiers of all {} pairs are optimal", pairs.size());
  return fmt::format(
      "the hulls overlap in {} of the {} pairs, and the others' classifiers are optimal", overlaps,
      pairs.size());
}

}  // namespace

Verdict verify(const Certificate& certificate, const Dataset& data) {
  const auto whole = std::make_shared<const TrainingRows>(data, certificate.definition);
  const bool exact = is_in_fractions(certificate);
  try {
    require(whole->class_names() == certificate.classes, "the data has other classes");
    if (whole->classes().size() > 2) return {true, exact, check_pairs(certificate, whole)};
    require(certificate.pairs.empty(), "the data has no pairs of classes");
    // A regression's rows are checked once each, as one class's are.
    const Task signs = whole->task() == Task::classify ? Task::classify : Task::one_class;
    return {true, exact, check(certificate, TrainingSet(whole, signs))};
  } catch (const Rejection& rejection) {
    return {false, exact, rejection.what()};
  }
}

}  // namespace hullsvm
