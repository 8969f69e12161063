#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "hullsvm/train.hpp"

namespace hullsvm {

enum class ExerciseKind {
  pair,     ///< Find the nearest pair, the squared distance, w and b.
  reduced,  ///< The same for hulls reduced to mu = 1/2, with the plane that bisects the pair.
  overlap,  ///< Find a common point.
};

/// A few points of a small grid in the plane, whose answer is in small fractions.
struct Exercise {
  ExerciseKind kind = ExerciseKind::pair;
  std::uint64_t seed = 1;
  Dataset data;
  Fit fit;
};

/// A kind and a seed give the same exercise on every platform.
Exercise make_exercise(ExerciseKind kind, std::uint64_t seed);

enum class SheetFormat { text, html, latex };

/// The questions, or the questions with their solutions. HTML and LaTeX have figures.
std::string exercise_sheet(const std::vector<Exercise>& exercises, SheetFormat format,
                           bool with_solutions);

/// For overlap, the common point is p.
struct StudentAnswer {
  std::optional<std::vector<Rational>> p, q, w;
  std::optional<Rational> b, distance_squared;
};

/// The conditions that the answer breaks. Any valid pair or common point has none.
std::vector<std::string> faults_of(const Exercise& exercise, const StudentAnswer& answer);

struct Mark {
  std::string student;
  ExerciseKind kind = ExerciseKind::pair;
  std::string seed;
  std::vector<std::string> faults;
};

/// Marks a table with a header and one answer in each row. Its columns are student, seed, p1, p2,
/// q1, q2, w1, w2, b and distance_squared, and kind unless all are of the `usual` kind.
std::vector<Mark> mark_answers(std::istream& table, const std::string& name, ExerciseKind usual,
                               const ReadOptions& options = {});

std::string report_text(const std::vector<Mark>& marks);
std::string report_json(const std::vector<Mark>& marks);

}  // namespace hullsvm
