#include "nearest/variables.hpp"

#include <algorithm>
#include <cmath>

namespace hullsvm {
namespace {

/// A weight this near an end of its range, relative to its size, is there but for rounding.
constexpr double at_bound = 1e-11;

struct GroupSummary {
  double lowest_rising = infinity;
  double highest_falling = -infinity;
  double free_weight = 0;
  double free_sum = 0;

  /// The weighted mean over free rows. Without any, the middle or the finite end of the interval.
  double level() const {
    return free_weight > 0 ? free_sum / free_weight : level_between(highest_falling, lowest_rising);
  }
};

/// One row's part in the duality gap, given its gradient's distance from the level.
double gap_term(const Variables& v, std::size_t i, double excess) {
  const double room = excess > 0 ? v.weight[i] - v.lower[i] : v.upper[i] - v.weight[i];
  const double pull = std::abs(excess);
  if (pull == 0 || room == 0) return 0;
  const double step = v.diagonal[i] > 0 ? std::min(room, pull / v.diagonal[i]) : room;
  return std::isinf(step) ? 0 : step * (pull - v.diagonal[i] * step / 2);
}

}  // namespace

Variables::Variables(const Problem<double>& problem, const Terms<double>& weights) {
  reserve(problem.size());
  for (Index i = 0; i < problem.size(); ++i) append(problem, i, 0);
  for (const auto& [index, value] : weights) weight[index] = value;
}

void Variables::reserve(std::size_t count) {
  for (auto* array : {&weight, &lower, &upper, &slope, &diagonal}) array->reserve(count);
  row.reserve(count);
  group.reserve(count);
}

void Variables::append(const Problem<double>& problem, Index index, double value) {
  row.push_back(index);
  weight.push_back(value);
  lower.push_back(problem.bound(index, false).value_or(-infinity));
  upper.push_back(problem.bound(index, true).value_or(infinity));
  slope.push_back(problem.slope(index));
  diagonal.push_back(problem.diagonal[index]);
  group.push_back(static_cast<std::uint8_t>(problem.group(index)));
}

Variables Variables::select(std::span<const Index> positions) const {
  Variables part;
  const auto gather = [&](auto member) {
    (part.*member).resize(positions.size());
    for (std::size_t i = 0; i < positions.size(); ++i) {
      (part.*member)[i] = (this->*member)[positions[i]];
    }
  };
  gather(&Variables::row);
  gather(&Variables::weight);
  gather(&Variables::lower);
  gather(&Variables::upper);
  gather(&Variables::slope);
  gather(&Variables::diagonal);
  gather(&Variables::group);
  return part;
}

Variables Variables::feasible_near(const Problem<double>& problem, const Terms<double>& start) {
  Variables v(problem, start);
  if (start.empty() && problem.mass) {
    const auto share = [&](std::size_t i) { return problem.caps ? v.upper[i] - v.lower[i] : 1.0; };
    std::array<double, 2> total{};
    for (std::size_t i = 0; i < v.size(); ++i) total[v.group[i]] += share(i);
    for (std::size_t i = 0; i < v.size(); ++i) {
      v.weight[i] = problem.group_sum(v.group[i]) * share(i) / total[v.group[i]];
    }
  }
  v.make_feasible(problem);
  return v;
}

void Variables::make_feasible(const Problem<double>& problem) {
  std::array<long double, 2> missing{problem.group_sum(0), problem.group_sum(1)};
  double largest = 0;
  for (std::size_t i = 0; i < size(); ++i) {
    weight[i] = std::clamp(weight[i], lower[i], upper[i]);
    missing[group[i]] -= weight[i];
    largest = std::max(largest, std::abs(weight[i]));
  }
  // Free rows take up the difference first, then rows that give up weight, then any row.
  for (int turn = 0; turn < 3; ++turn) {
    const double negligible = turn == 0 ? 0 : at_bound * largest / 16;
    const auto is_short = [&] { return std::abs(missing[0]) + std::abs(missing[1]) > negligible; };
    for (std::size_t i = 0; i < size() && is_short(); ++i) {
      const auto wanted = static_cast<double>(missing[group[i]]);
      const bool takes_part = turn == 0 ? is_free(i) : turn == 2 || weight[i] * wanted < 0;
      if (std::abs(wanted) <= negligible || !takes_part) continue;
      const double moved = std::clamp(weight[i] + wanted, lower[i], upper[i]);
      missing[group[i]] -= moved == weight[i] + wanted ? wanted : moved - weight[i];
      weight[i] = moved;
      largest = std::max(largest, std::abs(moved));
    }
  }
}

Terms<double> Variables::terms() const {
  Terms<double> terms;
  for (std::size_t i = 0; i < size(); ++i) {
    if (weight[i] != 0) terms.push_back({row[i], weight[i]});
  }
  const auto in_row_order = [](const auto& a, const auto& b) { return a.index < b.index; };
  if (!std::is_sorted(terms.begin(), terms.end(), in_row_order)) {
    std::sort(terms.begin(), terms.end(), in_row_order);
  }
  return terms;
}

void drop_specks(const Problem<double>& problem, Terms<double>& weights) {
  if (!problem.caps) return;
  double largest = 0;
  for (const auto& term : weights) largest = std::max(largest, std::abs(term.value));
  std::erase_if(weights, [&](const auto& term) {
    return std::abs(term.value) <= at_bound * std::min(largest, (*problem.caps)[term.index]);
  });
}

double level_between(double low, double high) {
  if (std::isinf(high)) return low;
  return std::isinf(low) ? high : (low + high) / 2;
}

double margin_unit(const Problem<double>& problem, const std::array<double, 2>& levels) {
  if (!problem.is_plain_pair()) return problem.unit;
  return problem.one_class ? std::abs(levels[0]) : (levels[1] - levels[0]) / 2;
}

double Assessment::relative_gap() const { return gap > 0 ? gap / std::abs(objective) : 0; }

bool Assessment::meets(double tolerance) const {
  constexpr double gap_per_tolerance = 10;
  return unit > 0 && violation <= tolerance * unit &&
         relative_gap() <= std::min(gap_per_tolerance * tolerance, 0.5);
}

Assessment assess(const Problem<double>& problem, const Variables& variables,
                  std::span<const double> projections) {
  const Variables& v = variables;
  double largest = 0;
  for (const double weight : v.weight) largest = std::max(largest, std::abs(weight));

  Assessment result;
  std::array<GroupSummary, 2> groups;
  for (std::size_t i = 0; i < v.size(); ++i) {
    const double gradient = v.gradient(i, projections[i]);
    const double weight = v.weight[i];
    const double slack = problem.caps ? at_bound * std::min(largest, v.upper[i] - v.lower[i]) : 0;
    const bool rises = weight + slack < v.upper[i];
    const bool falls = weight - slack > v.lower[i];
    GroupSummary& group = groups[v.group[i]];
    group.lowest_rising = std::min(group.lowest_rising, rises ? gradient : infinity);
    group.highest_falling = std::max(group.highest_falling, falls ? gradient : -infinity);
    if (rises && falls) {
      group.free_weight += std::abs(weight);
      group.free_sum += std::abs(weight) * gradient;
    }
    result.norm_squared += weight * (gradient - v.slope[i]);
    result.middle += std::abs(weight) * (gradient - v.slope[i]) / 2;
    result.objective += weight * (gradient + v.slope[i]) / 2;
  }
  for (std::size_t g = 0; g < problem.groups(); ++g) {
    result.levels[g] = groups[g].level();
    result.violation =
        std::max(result.violation, groups[g].highest_falling - groups[g].lowest_rising);
  }
  result.unit = margin_unit(problem, result.levels);

  for (std::size_t i = 0; i < v.size(); ++i) {
    result.gap += gap_term(v, i, v.gradient(i, projections[i]) - result.levels[v.group[i]]);
  }
  if (problem.mass && !problem.caps) {
    // Without caps, all of a class's mass may move to its most extreme row.
    result.gap = 0;
    for (std::size_t g = 0; g < problem.groups(); ++g) {
      const double sum = problem.group_sum(g);
      const double extreme = sum > 0 ? groups[g].lowest_rising : groups[g].highest_falling;
      result.gap += std::max(0.0, sum * (result.levels[g] - extreme));
    }
  }
  return result;
}

NearestPair<double> pair_of(const Variables& variables, const Assessment& assessment) {
  return {variables.terms(),
          assessment.levels,
          assessment.norm_squared,
          assessment.middle,
          assessment.gap,
          {},
          {}};
}

}  // namespace hullsvm
