#include "model/votes.hpp"

#include <algorithm>

#include "support/dense.hpp"
#include "support/numeric.hpp"
#include "support/vectors.hpp"

namespace hullsvm {
namespace {

/// Calls visit(function, negative class, positive class).
template <class Visit>
void for_each_pair(std::size_t classes, const Visit& visit) {
  for (std::size_t negative = 0, k = 0; negative < classes; ++negative) {
    for (std::size_t positive = negative + 1; positive < classes; ++positive) {
      visit(k++, negative, positive);
    }
  }
}

/// The second method of Wu, Lin and Weng: p minimises the sum of (r_ji p_i - r_ij p_j)^2.
void couple_many(std::span<const double> values, std::span<const DecisionFunction> functions,
                 std::span<double> p) {
  const std::size_t size = p.size();
  // Adding 1 to every entry moves no minimum with sum 1, and makes the matrix definite.
  std::vector<double> entries(size * size, 1.0);
  const dense::Lines<double> q{entries.data(), size};
  for_each_pair(size, [&](std::size_t k, std::size_t i, std::size_t j) {
    constexpr double least = 1e-7;
    const double r =
        std::clamp(probability_of(*functions[k].calibration, values[k]), least, 1 - least);
    q[i][i] += r * r;
    q[j][j] += (1 - r) * (1 - r);
    q[j][i] -= r * (1 - r);
  });
  std::fill(p.begin(), p.end(), 1.0);
  if (dense::cholesky(q, size)) {
    for (std::size_t i = 0; i < size; ++i) p[i] = (1 - vectors::dot(q[i], p.data(), i)) / q[i][i];
    for (std::size_t i = size; i-- > 0;) {
      p[i] /= q[i][i];
      vectors::add_scaled(p.data(), -p[i], q[i], i);
    }
  }
  double total = 0;
  for (double& value : p) total += value = std::max(value, 0.0);
  for (double& value : p) value /= total;
}

/// The least change that puts the winner first: it shares with those above it, and keeps a little
/// more than they do.
void favour(Index winner, std::span<double> p) {
  constexpr double lead = 1e-4;
  std::vector<Index> rivals = all_indices(p.size());
  std::erase_if(rivals, [&](Index k) { return k == winner || p[k] < p[winner]; });
  std::sort(rivals.begin(), rivals.end(), [&](Index a, Index b) { return p[a] > p[b]; });
  double pooled = p[winner];
  std::size_t count = 0;
  while (count < rivals.size() && p[rivals[count]] >= pooled / real(count + 1)) {
    pooled += p[rivals[count++]];
  }
  const double share = pooled / real(count + 1);
  for (std::size_t k = 0; k < count; ++k) p[rivals[k]] = share * (1 - lead);
  p[winner] = share * (1 + lead * real(count));
}

}  // namespace

void score_classes(std::span<const double> values, Ties ties, std::span<double> scores) {
  if (values.size() == 1) {
    scores[0] = values[0];
    return;
  }
  std::fill(scores.begin(), scores.end(), 0.0);
  for_each_pair(scores.size(), [&](std::size_t k, std::size_t negative, std::size_t positive) {
    scores[positive] += values[k];
    scores[negative] -= values[k];
  });
  for (double& score : scores) score /= 3 * (std::abs(score) + 1);
  const double at_zero = ties == Ties::by_order ? 1 : 0.5;
  for_each_pair(scores.size(), [&](std::size_t k, std::size_t negative, std::size_t positive) {
    const double vote = values[k] == 0 ? at_zero : values[k] > 0 ? 1 : 0;
    scores[positive] += vote;
    scores[negative] += 1 - vote;
  });
}

Index winner_of(std::span<const double> scores, Ties ties) {
  const bool by_order = ties == Ties::by_order;
  if (scores.size() == 1) return scores[0] > 0 || (by_order && scores[0] == 0) ? 1 : 0;
  const auto is_less = [&](double a, double b) {
    return by_order ? std::round(a) < std::round(b) : a < b;
  };
  return Index(std::max_element(scores.begin(), scores.end(), is_less) - scores.begin());
}

void couple_probabilities(std::span<const double> values,
                          std::span<const DecisionFunction> functions, Index winner,
                          std::span<double> probabilities) {
  if (values.size() == 1) {
    probabilities[1] = probability_of(*functions[0].calibration, values[0]);
    probabilities[0] = 1 - probabilities[1];
  } else {
    couple_many(values, functions, probabilities);
  }
  favour(winner, probabilities);
}

}  // namespace hullsvm
