#include "model/shared_points.hpp"

#include <algorithm>
#include <map>

#include "data/repeated_rows.hpp"
#include "data/subset.hpp"
#include "model/translate.hpp"

namespace hullsvm {
namespace {

using Copies = std::array<std::vector<Index>, 2>;

/// The sets of equal rows that have both labels.
std::map<Index, Copies> contested_rows(const TrainingSet& set) {
  const std::vector<Index> first = first_copies(set.rows());
  std::map<Index, Copies> contested;
  for (Index i = 0; i < set.size(); ++i) {
    if (set.signs()[i] != set.signs()[first[i]]) contested[first[i]];
  }
  for (Index i = 0; !contested.empty() && i < set.size(); ++i) {
    const auto found = contested.find(first[i]);
    if (found != contested.end()) found->second[side_of(set.signs()[i])].push_back(i);
  }
  return contested;
}

}  // namespace

std::optional<NearestPair<Rational>> overlap_by_shared_rows(const TrainingSet& set,
                                                            const TrainOptions& options) {
  auto contested = contested_rows(set);
  const auto mu = mu_of(set, options.margin);
  const auto cap = [&](Index row) {
    return mu ? *mu * set.row_weight<Rational>(row) : Rational(1);
  };
  const auto capacity = [&](const Copies& copies) {
    std::array<Rational, 2> sums;
    for (std::size_t side = 0; side < 2; ++side) {
      for (const Index row : copies[side]) sums[side] += cap(row);
    }
    return std::min(sums[0], sums[1]);
  };
  Rational available;
  for (const auto& entry : contested) available += capacity(entry.second);
  if (available < 1) return std::nullopt;

  NearestPair<Rational> pair;
  Rational left = 1;
  for (auto entry = contested.begin(); entry != contested.end() && left > 0; ++entry) {
    for (auto& rows : entry->second) {
      std::erase_if(rows, [&](Index row) {
        return !equal_as_written(set.data(), set.source_row(row), set.source_row(entry->first));
      });
    }
    const Rational share = std::min(left, capacity(entry->second));
    left -= share;
    for (const auto& rows : entry->second) {
      Rational unplaced = share;
      for (auto row = rows.begin(); unplaced > 0; ++row) {
        const Rational weight = std::min(unplaced, cap(*row));
        pair.weights.push_back({*row, weight * set.signs()[*row]});
        unplaced -= weight;
      }
    }
  }
  if (left > 0) return std::nullopt;
  std::sort(pair.weights.begin(), pair.weights.end(),
            [](const auto& a, const auto& b) { return a.index < b.index; });
  if (!is_linear(options.kernel)) return pair;
  for (auto& sum : pair.class_sums) sum.resize(set.rows().columns());
  for (const auto& [row, weight] : pair.weights) {
    for (const auto& [column, value] : set.exact_row(row)) {
      pair.class_sums[side_of(set.signs()[row])][column] += weight * value;
    }
  }
  return pair;
}

}  // namespace hullsvm
