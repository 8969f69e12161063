#include "hullsvm/exercise.hpp"

#include <algorithm>
#include <set>

#include "format/words.hpp"
#include "geometry/convex_hull.hpp"
#include "support/fail.hpp"
#include "support/random.hpp"

namespace hullsvm {
namespace {

Rational mu_of(ExerciseKind kind) {
  return kind == ExerciseKind::reduced ? Rational(1, 2) : Rational(1);
}

Dataset scatter(ExerciseKind kind, Dice& dice) {
  const int rows = kind == ExerciseKind::pair ? 4 : 3;
  std::set<std::vector<double>> taken;
  std::vector<std::vector<double>> points;
  std::vector<int> labels;
  for (const int label : {-1, 1}) {
    const int left = dice.between(0, 3);
    const int bottom = dice.between(0, 3);
    while (std::count(labels.begin(), labels.end(), label) < rows) {
      const double x = left + dice.between(0, 5);
      const double y = bottom + dice.between(0, 5);
      if (!taken.insert({x, y}).second) continue;
      points.push_back({x, y});
      labels.push_back(label);
    }
  }
  Dataset data = make_dataset(Matrix::from_rows(points), labels);
  data.classes = {"negative", "positive"};
  data.schema.feature_names = {"x", "y"};
  return data;
}

/// Only what is unique may decide this, so that a seed keeps its exercise when the solver changes.
bool is_worth_setting(const Exercise& exercise) {
  const auto hulls = reduced_hulls(exercise.data, mu_of(exercise.kind));
  if (hulls[0].dimension < 2 || hulls[1].dimension < 2) return false;
  if (exercise.kind == ExerciseKind::overlap) return exercise.fit.status == Status::overlap;
  const Solution<Rational>& s = *exercise.fit.exact;
  if (exercise.fit.status != Status::optimal || s.distance_squared < 1) return false;
  const auto is_small = [](const Rational& value) { return denominator(value) <= 13; };
  const bool has_edge =
      denominator(s.distance_squared * (exercise.kind == ExerciseKind::pair ? 1 : 4)) > 1;
  return has_edge && is_small(s.distance_squared) && is_small(s.w[0]) && is_small(s.w[1]) &&
         is_small(*s.b);
}

bool holds(const Polytope& hull, const ExactPoint& point) {
  return std::all_of(hull.facets.begin(), hull.facets.end(), [&](const auto& facet) {
    const HalfSpace side = half_space(hull.vertices, facet);
    return side.normal[0] * point[0] + side.normal[1] * point[1] <= side.offset;
  });
}

class Marker {
 public:
  Marker(const Exercise& exercise, const StudentAnswer& answer)
      : exercise_(exercise),
        truth_(*exercise.fit.exact),
        answer_(answer),
        hulls_(reduced_hulls(exercise.data, mu_of(exercise.kind))) {}

  std::vector<std::string> faults() && {
    if (exercise_.kind == ExerciseKind::overlap) {
      if (is_in_hull("p", answer_.p, 1) || answer_.p) is_in_hull("p", answer_.p, 0);
      return std::move(faults_);
    }
    const bool has_p = is_in_hull("p", answer_.p, 1);
    if (is_in_hull("q", answer_.q, 0) && has_p) check_pair(*answer_.p, *answer_.q);
    if (is_given("distance_squared", answer_.distance_squared) &&
        answer_.distance_squared != truth_.distance_squared) {
      add("the squared distance is not {}", shown(*answer_.distance_squared));
    }
    const bool has_w = is_given("w", answer_.w);
    if (is_given("b", answer_.b) && has_w) check_plane(*answer_.w, *answer_.b);
    return std::move(faults_);
  }

 private:
  template <class... Args>
  void add(fmt::format_string<Args...> fault, Args&&... args) {
    faults_.push_back(fmt::format(fault, std::forward<Args>(args)...));
  }

  template <class T>
  bool is_given(const char* name, const std::optional<T>& value) {
    if (!value) add("{} is missing", name);
    return value.has_value();
  }

  bool is_in_hull(const char* name, const std::optional<ExactPoint>& point, std::size_t side) {
    if (!is_given(name, point)) return false;
    if (point->size() == 2 && holds(hulls_[side], *point)) return true;
    add("{} = {} is outside the {} {}hull", name, shown(std::span(*point)),
        exercise_.data.classes[side], exercise_.kind == ExerciseKind::reduced ? "reduced " : "");
    return false;
  }

  void check_pair(const ExactPoint& p, const ExactPoint& q) {
    const Rational squared = (p[0] - q[0]) * (p[0] - q[0]) + (p[1] - q[1]) * (p[1] - q[1]);
    if (squared != truth_.distance_squared) {
      add("p and q are not nearest: some pair has a squared distance below {}", shown(squared));
    }
  }

  void check_plane(const ExactPoint& w, const Rational& b) {
    if (w == truth_.w && b == truth_.b) return;
    if (w.size() != 2 || w[0] * truth_.w[1] != w[1] * truth_.w[0]) {
      return add("w is not parallel to the nearest p - q");
    }
    if (w[0] * truth_.w[0] + w[1] * truth_.w[1] < 0) {
      return add("w points toward the negative class");
    }
    if (w != truth_.w) return add("w has the wrong length: w.(p - q) must be 2");
    add("b does not put the line halfway between p and q");
  }

  const Exercise& exercise_;
  const Solution<Rational>& truth_;
  const StudentAnswer& answer_;
  std::vector<Polytope> hulls_;
  std::vector<std::string> faults_;
};

}  // namespace

Exercise make_exercise(ExerciseKind kind, std::uint64_t seed) {
  TrainOptions options;
  options.exact = true;
  if (kind == ExerciseKind::reduced) {
    options.margin = MuMargin{mu_of(kind)};
    options.offset = Offset::bisector;
  }
  for (Dice dice(seed);;) {
    Exercise exercise{kind, seed, scatter(kind, dice), {}};
    exercise.fit = train(exercise.data, options);
    if (is_worth_setting(exercise)) return exercise;
  }
}

std::vector<std::string> faults_of(const Exercise& exercise, const StudentAnswer& answer) {
  return Marker(exercise, answer).faults();
}

}  // namespace hullsvm
