// Checks a certificate from the definitions. With weights a that sum to 1 in each class, alpha =
// s a, and each row's margin m = y f(x):
//
//   overlap   the two weighted sums of rows are one point;
//   optimal   m <= 1 wherever a > 0, and m >= 1 wherever a is below its cap.
//
// One class has the origin for its other hull, and 0 in place of 1.
//
// An exact certificate is checked in fractions, with no allowance at all.

#include <algorithm>
#include <cmath>
#include <map>

#include "kernel/exact_values.hpp"
#include "verify/conditions.hpp"

namespace hullsvm::verifier {
namespace {

template <class Scalar>
class Checker {
 public:
  static constexpr bool exact = is_exact<Scalar>;

  Checker(const Certificate& certificate, const TrainingSet& set)
      : definition_(certificate.definition),
        soft_(std::get_if<SoftMargin>(&definition_.margin)),
        claim_(std::get<Solution<Scalar>>(certificate.claim)),
        set_(set),
        y_(set.signs()),
        weights_(set.size()) {}

  std::string check_overlap() {
    require(soft_ == nullptr, "a C margin always has a classifier, so overlap proves nothing");
    check_weights();
    require(
        !claim_.b && claim_.w.empty() && !claim_.objective && !claim_.dual_objective && !claim_.c,
        "there is no classifier on overlap, yet one is given");
    require(claim_.distance_squared == 0, "the distance is not 0");
    if (is_linear(definition_.kernel)) {
      check_points();
      require(claim_.positive_point == claim_.negative_point, "the two points differ");
    } else if (!cancels_row_by_row()) {
      require(exact && has_exact_values(definition_.kernel), "the rows of the two classes differ");
      project(1);
      require(norm_squared_ == 0, "the weights give two different points in feature space");
    }
    return "the weights give one point that lies in both hulls";
  }

  std::string check_optimum() {
    check_weights();
    require(claim_.b.has_value(), "b is missing");
    const Scalar mass = check_alphas();
    if (is_linear(definition_.kernel)) check_points();
    project(mass);
    require(is_near<Scalar>(claim_.distance_squared * mass * mass, norm_squared_, norm_size_),
            "the weights do not give this squared distance");
    require(soft_ != nullptr || norm_squared_ > 0, "the two points coincide");
    const Scalar violation = is_one_class() ? check_level(mass) : check_margins();
    if (!is_one_class()) check_objectives(mass, violation);
    if constexpr (exact) return "the classifier is optimal";
    return fmt::format("the classifier is optimal: the margin conditions hold to {:.1e}",
                       to_double(violation));
  }

 private:
  /// How far a class's level could move toward the other class, and away from it.
  struct Room {
    Scalar inward{};
    std::optional<Scalar> outward;
  };

  bool is_one_class() const { return definition_.task == Task::one_class; }

  std::size_t row_number(Index row) const { return set_.data().row_number(set_.source_row(row)); }
  bool has_squared_slack() const { return soft_ != nullptr && soft_->loss == Loss::squared; }
  Scalar diagonal(Index row) const {
    return has_squared_slack() ? Scalar(1 / (2 * *claim_.c * set_.row_weight<Scalar>(row))) : 0;
  }
  bool is_below_cap(Index row) const {
    if (!is_capped_) return true;
    const Scalar cap = *claim_.mu * set_.row_weight<Scalar>(row);
    return weights_[row] < cap && !is_near(weights_[row], cap);
  }

  void check_parameters() {
    const bool hard = std::holds_alternative<HardMargin>(definition_.margin);
    require(!is_one_class() || (!hard && soft_ == nullptr), "one class needs a nu or a mu");
    require(!claim_.epsilon, "only a regression has an epsilon");
    const bool needs_mu = !hard && !has_squared_slack();
    require(claim_.mu.has_value() == needs_mu && claim_.nu.has_value() == needs_mu,
            "mu and nu do not suit this margin");
    require(!hard || !claim_.c, "a hard margin has no C");
    if (soft_ != nullptr) require(claim_.c == soft_->c.as<Scalar>(), "C is not the margin's");
    if (!needs_mu) return;
    const Scalar rows = set_.class_total<Scalar>(0) + set_.class_total<Scalar>(1);
    require(is_near<Scalar>(*claim_.mu * *claim_.nu * rows, is_one_class() ? 1 : 2),
            "mu does not go with nu");
    if (const auto* given = std::get_if<MuMargin>(&definition_.margin)) {
      require(is_near(*claim_.mu, given->mu.as<Scalar>()), "mu is not the margin's");
    } else if (const auto* nu = std::get_if<NuMargin>(&definition_.margin)) {
      require(is_near(*claim_.nu, nu->nu.as<Scalar>()), "nu is not the margin's");
    }
    is_capped_ = soft_ != nullptr || is_one_class();
    for (Index i = 0; !is_capped_ && i < set_.size(); ++i) {
      is_capped_ = *claim_.mu * set_.row_weight<Scalar>(i) < 1;
    }
  }

  void check_weights() {
    check_parameters();
    std::array<Scalar, 2> sums{};
    for (const auto& support : claim_.support) {
      const auto row = set_.find_row_number(support.row);
      require(row && weights_[*row] == 0, "row {} takes no part, or is listed twice", support.row);
      require(support.weight > 0, "the weight of row {} is not positive", support.row);
      if (is_capped_) {
        const Scalar cap = *claim_.mu * set_.row_weight<Scalar>(*row);
        require(support.weight <= cap || is_near(support.weight, cap),
                "the weight of row {} is above its cap", support.row);
      }
      weights_[*row] = support.weight;
      sums[side_of(y_[*row])] += support.weight;
      support_.push_back(*row);
    }
    require(is_near(sums[0], is_one_class() ? 0 : 1) && is_near(sums[1], 1),
            "a class's weights do not sum to 1");
  }

  /// Returns s.
  Scalar check_alphas() const {
    Scalar mass = claim_.support[0].alpha / claim_.support[0].weight;
    require(mass > 0, "alpha is not positive");
    for (const auto& support : claim_.support) {
      require(is_near(support.alpha, mass * support.weight),
              "the alpha of row {} is out of proportion to its weight", support.row);
    }
    return mass;
  }

  void check_points() {
    const std::size_t columns = set_.rows().columns();
    points_.fill(std::vector<Projection<Scalar>>(columns));
    for (const Index row : support_) {
      for (const auto& [column, value] : verifier::cells<Scalar>(set_, row)) {
        points_[side_of(y_[row])][column].value += weights_[row] * value;
      }
    }
    const std::array claimed{in_set_columns(set_, claim_, claim_.negative_point),
                             in_set_columns(set_, claim_, claim_.positive_point)};
    for (std::size_t j = 0; j < columns; ++j) {
      const auto [shift, spread] = set_.scale_of<Scalar>(j);
      for (std::size_t side = 0; side < 2; ++side) {
        auto& [value, size] = points_[side][j];
        size = 10 * (set_.magnitudes()[j] + size_of<Scalar>(shift / spread));
        require(is_near<Scalar>((claimed[side][j] - shift) / spread - value, 0, size),
                "the weights do not give these nearest points");
      }
    }
  }

  /// Whether each distinct row has as much weight in one class as in the other.
  bool cancels_row_by_row() const {
    std::map<std::vector<std::pair<Index, Scalar>>, Scalar> balance;
    for (const Index row : support_) {
      std::vector<std::pair<Index, Scalar>> key;
      for (const auto& cell : verifier::cells<Scalar>(set_, row)) {
        key.emplace_back(cell.index, cell.value);
      }
      balance[key] += y_[row] * weights_[row];
    }
    return std::all_of(balance.begin(), balance.end(), [](const auto& e) { return e.second == 0; });
  }

  /// Finds f(x) at every row, and |w|^2, both with the squared slack's diagonal terms.
  void project(const Scalar& mass) {
    Terms<Scalar> coefficients;
    for (const Index row : support_) coefficients.push_back({row, mass * weights_[row] * y_[row]});
    auto [values, norm_squared] = evaluate_claim(set_, definition_.kernel, claim_, coefficients);
    values_ = std::move(values);
    norm_squared_ = norm_squared.value;
    norm_size_ = norm_squared.size;
    for (const auto& [row, coefficient] : coefficients) {
      values_[row].value += coefficient * diagonal(row);
      norm_squared_ += coefficient * coefficient * diagonal(row);
    }
  }

  /// One class's margins, in units of its level: -b, in scaled columns. Returns the violation.
  Scalar check_level(const Scalar& mass) const {
    require(is_near<Scalar>(mass * *claim_.mu, 1), "the alphas do not sum to nu n");
    Scalar level = norm_squared_ / mass;
    for (const Index row : support_) level -= weights_[row] * values_[row].value;
    require(level > 0 && !claim_.c && !claim_.objective && !claim_.dual_objective,
            "one class has a positive level, and neither C nor an objective");
    const double allowed = exact ? 0 : definition_.tolerance.value_or(1e-3);
    Scalar violation = 0;
    for (Index i = 0; i < set_.size(); ++i) {
      const Scalar margin = values_[i].value / level;
      const double noise = exact ? 0 : 2 * epsilon * values_[i].size / size_of(level);
      require(noise <= allowed, "rounding is too large to check this in doubles");
      if (margin > 0 ? weights_[i] == 0 : !is_below_cap(i)) continue;
      require(abs(margin) <= allowed + noise, "row {} {}", row_number(i),
              margin > 0 ? "has weight but lies inside" : "is outside but not at its cap");
      violation = std::max<Scalar>(violation, abs(margin));
    }
    return violation;
  }

  /// Returns the violation: how far the highest margin of a row with weight is above the lowest of
  /// a row with room.
  Scalar check_margins() {
    const bool bisects = definition_.offset == Offset::bisector && is_capped_;
    struct Extreme {
      Scalar margin;
      Index row;
    };
    std::array<std::optional<Extreme>, 2> highest;
    std::array<std::optional<Extreme>, 2> lowest;
    std::array<Projection<Scalar>, 2> mean;
    for (Index i = 0; i < set_.size(); ++i) {
      const std::size_t side = side_of(y_[i]);
      const Scalar margin = y_[i] * values_[i].value;
      noise_ = std::max(noise_, 2 * epsilon * values_[i].size);
      if (is_below_cap(i) && (!lowest[side] || margin < lowest[side]->margin)) {
        lowest[side] = {margin, i};
      }
      if (weights_[i] == 0) continue;
      if (!highest[side] || margin > highest[side]->margin) highest[side] = {margin, i};
      mean[side].value += weights_[i] * margin;
      mean[side].size += size_of(weights_[i]) * values_[i].size;
    }
    const Scalar allowed = exact ? 0 : definition_.tolerance.value_or(1e-3);
    require(noise_ <= allowed, "rounding is too large to check this in doubles");

    // The bisector puts p and q at +1 and -1, and leaves the classes' levels free.
    std::array<Scalar, 2> level{1, 1};
    if (bisects || !is_capped_) {
      for (const auto& [value, size] : mean) {
        require(soft_ != nullptr || is_near(value, 1, size), "the plane does not bisect the pair");
      }
    }
    if (bisects) {
      for (std::size_t side = 0; side < 2; ++side) {
        level[side] = (highest[side]->margin + lowest[side].value_or(*highest[side]).margin) / 2;
      }
    }
    unit_ = (level[0] + level[1]) / 2;
    Scalar violation = 0;
    std::array<Room, 2> room;
    for (std::size_t side = 0; side < 2; ++side) {
      const Scalar above = (highest[side]->margin - level[side]) / unit_;
      require(above <= allowed + noise_, "row {} has weight but lies beyond the margin",
              row_number(highest[side]->row));
      const Scalar below = lowest[side] ? Scalar((level[side] - lowest[side]->margin) / unit_) : 0;
      require(below <= allowed + noise_, "row {} is inside the margin but not at its cap",
              lowest[side] ? row_number(lowest[side]->row) : 0);
      violation = std::max({violation, above, below});
      room[side] = {-above, lowest[side] ? std::optional<Scalar>(-below) : std::nullopt};
    }
    if (is_capped_ && !bisects) check_levels_are_central(room, 2 * (allowed + noise_));
    return violation;
  }

  /// Where a range of offsets is optimal, the classifier takes its middle, or its finite end.
  void check_levels_are_central(const std::array<Room, 2>& room, const Scalar& allowed) const {
    for (std::size_t side = 0; side < 2; ++side) {
      Scalar inward = room[side].inward;
      Scalar outward = room[side].outward.value_or(0);
      if (soft_ != nullptr) {  // One b moves both levels.
        const Room& other = room[1 - side];
        inward = std::min(inward, other.outward.value_or(inward));
        outward = std::min(other.inward, room[side].outward.value_or(other.inward));
      }
      require(abs(inward - outward) <= allowed, "b is not in the middle of its optimal range");
    }
  }

  void check_objectives(const Scalar& mass, const Scalar& violation) const {
    if (claim_.mu) {
      const Scalar c = mass * *claim_.mu / unit_;
      const Scalar leeway = soft_ == nullptr && unit_ != 1 ? Scalar(2 * violation * c) : Scalar(0);
      require(claim_.c && (is_near(*claim_.c, c) || abs(*claim_.c - c) <= leeway), "C is not s mu");
    }
    if (claim_.mu && soft_ == nullptr) {
      require(!claim_.objective && !claim_.dual_objective, "a mu margin has no objective");
      return;
    }
    require(claim_.objective && claim_.dual_objective, "an objective is missing");
    const Scalar dual = 2 * mass - norm_squared_ / 2;
    require(is_near(*claim_.dual_objective, dual, norm_size_), "the dual objective is wrong");
    // At the optimum the objectives are equal, and each row's violation adds at most this much.
    Scalar leeway = 4 * mass * (violation + noise_);
    for (Index i = 0; is_capped_ && i < set_.size(); ++i) {
      const Scalar shortfall = 1 - y_[i] * values_[i].value + noise_;
      if (shortfall > 0 && is_below_cap(i)) {
        leeway += *claim_.c * set_.row_weight<Scalar>(i) * shortfall;
      }
    }
    require(is_near(*claim_.objective, dual, norm_size_) ||
                (*claim_.objective >= dual && *claim_.objective <= dual + 2 * leeway),
            "the objective is wrong");
  }

  const TrainOptions& definition_;
  const SoftMargin* soft_;
  const Solution<Scalar>& claim_;
  const TrainingSet& set_;
  const std::vector<Sign>& y_;

  bool is_capped_ = false;
  std::vector<Scalar> weights_;
  std::vector<Index> support_;
  std::array<std::vector<Projection<Scalar>>, 2> points_;
  std::vector<Projection<Scalar>> values_;
  Scalar norm_squared_ = 0;
  double norm_size_ = 0;
  double noise_ = 0;
  Scalar unit_ = 1;
};

}  // namespace

template <class Scalar>
std::string check_classifier(const Certificate& certificate, const TrainingSet& set) {
  Checker<Scalar> checker(certificate, set);
  return certificate.status == Status::overlap ? checker.check_overlap() : checker.check_optimum();
}

template std::string check_classifier<double>(const Certificate&, const TrainingSet&);
template std::string check_classifier<Rational>(const Certificate&, const TrainingSet&);

}  // namespace hullsvm::verifier
