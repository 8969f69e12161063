#include "exact/finish.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "exact/rounded_system.hpp"
#include "nearest/active_set.hpp"
#include "nearest/linear/scan.hpp"
#include "support/parallel.hpp"

namespace hullsvm {
namespace {

/// A Face of ActiveSet in fractions. Rows at their caps are summed into the space's anchor; the
/// others with any weight are loose. Doubles decide each row whose error bound lets them.
class ExactFace {
 public:
  using Scalar = Rational;

  ExactFace(ExactSpace& space, FaceSystem& system, const Problem<Rational>& problem,
            const Problem<double>& rounded, ExactBudget& budget)
      : space_(space),
        problem_(problem),
        rounded_(rounded),
        budget_(budget),
        system_(system),
        freedom_(problem.signs),
        loose_sums_{problem.group_sum(0), problem.groups() == 2 ? problem.group_sum(1) : 0} {}

  /// Takes exactly feasible weights near the given ones, and returns the loose rows.
  std::vector<Index> start_from(const Terms<double>& start) {
    std::array<std::vector<Index>, 2> capped;
    for (const auto& [row, value] : start) {
      if (problem_.caps && rounded_.caps &&
          std::abs(value) >= (*rounded_.caps)[row] * (1 - 4 * epsilon)) {
        capped[side_of(problem_.signs[row])].push_back(row);
      } else if (std::isfinite(value) && value * problem_.signs[row] > 0) {
        loose_[row] = Rational(value);
        freedom_[row] = 0;
      }
    }
    for (const auto& rows : capped) anchor_at_caps(rows);
    for (std::size_t group = 0; group < problem_.groups(); ++group) repair_sum(group);
    std::vector<Index> rows;
    for (const auto& entry : loose_) rows.push_back(entry.first);
    return rows;
  }

  const std::vector<Index>& members() const { return system_.members(); }
  const Rational& weight(Index row) const { return loose_.at(row); }
  std::optional<Rational> bound(Index row, bool upper) const { return problem_.bound(row, upper); }

  std::optional<FlatDirection<Rational>> admit(Index row) {
    loosen(row);
    auto change = system_.add(row);
    if (!change) return std::nullopt;
    Rational slope = -problem_.slope(row);
    for (std::size_t k = 0; k < members().size(); ++k) {
      slope += (*change)[k] * problem_.slope(members()[k]);
    }
    change->emplace_back(-1);
    if (slope > 0 || (slope == 0 && problem_.signs[row] < 0)) {
      for (Rational& part : *change) part = -part;
    }
    return FlatDirection<Rational>{std::move(*change), std::nullopt};
  }

  void release(std::size_t position) { system_.remove(position); }

  const std::vector<Rational>& minimum() {
    const bool is_pulled = problem_.caps || !problem_.linear.is_zero();
    std::vector<Rational> pulls(is_pulled ? members().size() : 0);
    for (std::size_t k = 0; k < pulls.size(); ++k) {
      if (problem_.caps) pulls[k] = space_.anchor_projection(members()[k]);
      if (!problem_.linear.is_zero()) pulls[k] += problem_.slope(members()[k]);
    }
    minimum_ = system_.solve(pulls, loose_sums_);
    return minimum_.weights;
  }

  void advance(const Rational& fraction) {
    stuck_ = stuck_ || fraction.is_zero();
    const bool arrives = fraction == 1;
    for (std::size_t k = 0; k < members().size(); ++k) {
      Rational& value = loose_[members()[k]];
      if (arrives) {
        value.swap(minimum_.weights[k]);
      } else {
        value += fraction * (minimum_.weights[k] - value);
      }
    }
  }

  void slide(std::span<const Index> rows, std::span<const Rational> change, const Rational& step) {
    stuck_ = stuck_ || step == 0;
    for (std::size_t k = 0; k < rows.size(); ++k) loose_[rows[k]] += step * change[k];
  }

  void pin(Index row, bool upper) {
    loose_.erase(row);
    freedom_[row] = upper ? -1 : 1;
    if (is_capped(row)) anchor_at_caps({&row, 1});
  }

  /// The worst violator; after a step of length 0 the first one, which is Bland's rule.
  std::optional<Index> violator() {
    space_.set_loose_part(loose_);
    const bool take_first = std::exchange(stuck_, false);
    if (problem_.is_plain_pair() && minimum_.levels[0] == minimum_.levels[1] && is_origin()) {
      return std::nullopt;
    }
    budget_.spend(20 * real(problem_.size()) + 2e4 * real(loose_.size()));
    const auto [suspects, error] = find_suspects();
    const auto is_smaller = [](const auto& a, const auto& b) { return a.value < b.value; };
    const auto worst = std::max_element(suspects.begin(), suspects.end(), is_smaller);
    if (!take_first && worst != suspects.end() && worst->value > error) return worst->index;

    std::optional<Index> found;
    Rational largest = system_.resolution();
    for (const auto& [row, estimate] : suspects) {
      if (estimate > error) return row;
      budget_.spend(2000 * real(loose_.size()));
      const Rational size = freedom_[row] * (minimum_.levels[problem_.group(row)] - gradient(row));
      if (size <= largest) continue;
      if (take_first) return row;
      found = row;
      largest = size;
    }
    return found;
  }

  ExactOptimum result() && {
    NearestPair<Rational> pair;
    pair.gap.emplace();
    pair.weights = weights();
    std::array<Rational, 2> products;
    if (problem_.is_plain_pair() && !problem_.caps && *problem_.mass == 1) {
      products = minimum_.levels;
      products[0].backend().negate();
    } else {
      products = space_.class_products();
      for (const auto& [row, value] : loose_) {
        products[side_of(problem_.signs[row])] += problem_.diagonal[row] * value * value;
      }
    }
    add(pair.norm_squared, products[0], products[1]);
    subtract(pair.middle, products[1], products[0]);
    pair.middle /= 2;
    for (std::size_t group = 0; group < problem_.groups(); ++group) {
      pair.levels[group] = level(group);
    }
    pair.class_sums = space_.class_sums();
    pair.z = space_.z();
    return {std::move(pair), members(), std::move(freedom_)};
  }

 private:
  bool is_capped(Index row) const { return freedom_[row] == -problem_.signs[row]; }
  Rational signed_cap(Index row) const { return *bound(row, problem_.signs[row] > 0); }
  Rational gradient(Index row) {
    return problem_.linear.is_zero() ? space_.projection(row)
                                     : space_.projection(row) + problem_.slope(row);
  }
  bool is_origin() {
    if (!problem_.caps) return true;
    const auto products = space_.class_products();
    return products[0] + products[1] == 0;
  }

  /// The rows are of one class.
  void anchor_at_caps(std::span<const Index> rows) {
    if (rows.empty()) return;
    loose_sums_[problem_.group(rows.front())] -= hullsvm::anchor_at_caps(space_, problem_, rows);
    for (const Index row : rows) freedom_[row] = static_cast<Sign>(-problem_.signs[row]);
  }

  void loosen(Index row) {
    if (freedom_[row] == 0) return;
    Rational& value = loose_[row];
    if (is_capped(row)) {
      value = signed_cap(row);
      space_.add_to_anchor({&row, 1}, -value);
      loose_sums_[problem_.group(row)] += value;
    }
    freedom_[row] = 0;
  }

  /// Makes the group's weights sum as they must, with at least one of its rows loose.
  void repair_sum(std::size_t group) {
    Rational missing = loose_sums_[group];
    std::vector<Index> rows;
    for (const auto& [row, value] : loose_) {
      if (problem_.group(row) != group) continue;
      missing -= value;
      rows.push_back(row);
    }
    const auto take_up = [&](Index row) {
      Rational& value = loose_[row];
      const int way = missing.sign();
      const auto end = bound(row, way > 0);
      value += missing;
      missing = 0;
      if (!end || value.compare(*end) * way <= 0) return;
      missing = value - *end;
      value = *end;
    };
    for (const Index row : rows) {
      if (missing != 0) take_up(row);
    }
    for (Index row = 0; row < problem_.size() && (missing != 0 || rows.empty()); ++row) {
      if (problem_.group(row) != group || freedom_[row] * missing.sign() < 0) continue;
      loosen(row);
      rows.push_back(row);
      take_up(row);
    }
  }

  /// The rows that doubles do not show to be in order, with their estimated violations, and the
  /// bound on the estimates' errors.
  std::pair<Terms<double>, double> find_suspects() {
    const std::array levels{to_double(minimum_.levels[0]),
                            to_double(minimum_.levels[problem_.groups() - 1])};
    const double error = estimate_error(std::abs(levels[0]) + std::abs(levels[1]));
    constexpr std::size_t chunk = 1 << 13;
    std::vector<Terms<double>> parts(chunk_count(problem_.size(), chunk));
    parallel_chunks(problem_.size(), chunk, [&](std::size_t begin, std::size_t end) {
      const double floor = std::isfinite(error) ? -error : std::nan("");
      scan_for_violators([&](auto... range) { space_.estimate(range...); }, rounded_, freedom_,
                         levels, begin, end, floor,
                         [&](Index row, double size) {
                           parts[begin / chunk].push_back({row, std::isfinite(size) ? size : 0});
                         });
    });
    return {joined(std::move(parts)), error};
  }

  double estimate_error(double level_size) {
    const double linear_size = rounded_.linear.largest_size();
    const double error = 2 * space_.prepare_estimates() + 8 * epsilon * (level_size + linear_size);
    constexpr double near_overflow = 1e280;
    return error < near_overflow ? error : infinity;
  }

  std::ptrdiff_t capped_rows() const {
    std::ptrdiff_t count = 0;
    for (Index row = 0; problem_.caps && row < problem_.size(); ++row) {
      count += is_capped(row) ? 1 : 0;
    }
    return count;
  }

  Terms<Rational> weights() const {
    Terms<Rational> terms;
    terms.reserve(loose_.size() + static_cast<std::size_t>(capped_rows()));
    auto next = loose_.begin();
    const auto add_loose_before = [&](std::size_t row) {
      for (; next != loose_.end() && next->first < row; ++next) {
        if (next->second != 0) terms.push_back({next->first, next->second});
      }
    };
    for (Index row = 0; problem_.caps && row < problem_.size(); ++row) {
      if (!is_capped(row)) continue;
      add_loose_before(row);
      terms.push_back({row, signed_cap(row)});
    }
    add_loose_before(problem_.size());
    return terms;
  }

  /// Without a free row a group has an interval of levels: takes its middle or its finite end.
  Rational level(std::size_t group) {
    const Rational& found = minimum_.levels[group];
    if (!problem_.caps) return found;
    std::array<std::optional<Rational>, 2> ends;  // Highest falling, lowest rising.
    for (const auto& [row, value] : loose_) {
      if (problem_.group(row) != group) continue;
      if (value != bound(row, false)) ends[0] = found;
      if (value != bound(row, true)) ends[1] = found;
    }
    for (const Sign way : {Sign{-1}, Sign{1}}) {
      if (!ends[side_of(way)]) ends[side_of(way)] = nearest_gradient(group, way);
    }
    if (ends[0] && ends[1]) return *ends[0] == *ends[1] ? *ends[0] : (*ends[0] + *ends[1]) / 2;
    return ends[0] ? *ends[0] : *ends[1];
  }

  /// The gradient nearest the level among the group's rows that can move this way.
  std::optional<Rational> nearest_gradient(std::size_t group, Sign way) {
    const double error = estimate_error(0);
    std::vector<double> depth(problem_.size());
    space_.estimate(0, depth.size(), depth.data());
    const auto counts = [&](Index row) {
      return freedom_[row] == way && problem_.group(row) == group;
    };
    double least = infinity;
    for (Index row = 0; row < depth.size(); ++row) {
      depth[row] = way * (depth[row] + rounded_.slope(row));
      if (counts(row)) least = std::min(least, depth[row]);
    }
    std::optional<Rational> nearest;
    for (Index row = 0; row < depth.size(); ++row) {
      if (!counts(row) || depth[row] > least + 2 * error) continue;
      const Rational value = gradient(row);
      if (!nearest || way * value < way * *nearest) nearest = value;
    }
    return nearest;
  }

  ExactSpace& space_;
  const Problem<Rational>& problem_;
  const Problem<double>& rounded_;
  ExactBudget& budget_;
  FaceSystem& system_;
  std::vector<Sign> freedom_;  // The way each row's signed weight can move; 0 if it is loose.
  ExactSpace::Weights loose_;
  std::array<Rational, 2> loose_sums_;
  FaceSystem::Minimum minimum_;
  bool stuck_ = false;
};

std::optional<ExactOptimum> run(ExactFace face, const Terms<double>& start, Monitor& monitor) {
  try {
    if (ActiveSet(face, monitor).solve(face.start_from(start))) return std::move(face).result();
  } catch (const ExactBudget::Spent&) {
    return std::nullopt;
  }
  return std::nullopt;
}

}  // namespace

std::optional<ExactOptimum> finish_exactly(const TrainingSet& set, const Kernel& kernel,
                                           const Problem<Rational>& problem,
                                           const Problem<double>& rounded,
                                           const Terms<double>& start, Monitor& monitor,
                                           double most_work) {
  ExactBudget budget(monitor, most_work);
  const auto space = make_exact_space(set, kernel, budget);
  FractionFreeSystem system(*space, problem, budget);
  return run({*space, system, problem, rounded, budget}, start, monitor);
}

std::optional<ExactOptimum> finish_to_bits(const TrainingSet& set, const Rbf& kernel,
                                           const Problem<Rational>& problem,
                                           const Problem<double>& rounded,
                                           const Terms<double>& start, Monitor& monitor,
                                           unsigned bits) {
  constexpr double most_work = 1e12;  // Rounding could make the method cycle.
  ExactBudget budget(monitor, most_work);
  const auto space = make_rounded_space(set, kernel, bits, budget);
  RoundedSystem system(*space, problem, bits, budget);
  return run({*space, system, problem, rounded, budget}, start, monitor);
}

}  // namespace hullsvm
