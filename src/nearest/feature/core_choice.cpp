#include "nearest/feature/core_choice.hpp"

#include <algorithm>
#include <cmath>

#include "nearest/feature/pair_moves.hpp"

namespace hullsvm {
namespace {

/// Multiples of this spread evenly over the 32-bit numbers.
constexpr std::uint32_t golden_step = 0x9E3779B1;

/// About `count` positions with the least finite keys. A sample sets the threshold, so that one
/// pass finds them.
void add_least(const std::vector<double>& keys, std::size_t count, const std::vector<char>& taken,
               std::vector<Index>& chosen) {
  constexpr std::size_t stride = 17;
  double threshold = std::numeric_limits<double>::max();
  const std::size_t rank = 2 * count / stride + 4;
  if (keys.size() > 2 * stride * rank) {
    std::vector<double> sample;
    sample.reserve(keys.size() / stride + 1);
    for (std::size_t i = 0; i < keys.size(); i += stride) {
      if (taken[i] == 0) sample.push_back(keys[i]);
    }
    if (sample.size() > rank) {
      const auto nth = sample.begin() + static_cast<std::ptrdiff_t>(rank);
      std::nth_element(sample.begin(), nth, sample.end());
      threshold = std::min(threshold, *nth);
    }
  }

  // Ties go by a scrambled order, so that a sorted file does not give rows from one corner.
  struct Candidate {
    double key;
    Index scrambled;
    Index position;
    bool operator<(const Candidate& other) const {
      return key != other.key ? key < other.key : scrambled < other.scrambled;
    }
  };
  std::vector<Candidate> candidates;
  for (Index i = 0; i < keys.size(); ++i) {
    if (keys[i] <= threshold && taken[i] == 0) candidates.push_back({keys[i], i * golden_step, i});
  }
  count = std::min(count, candidates.size());
  std::nth_element(candidates.begin(), candidates.begin() + static_cast<std::ptrdiff_t>(count),
                   candidates.end());
  for (std::size_t k = 0; k < count; ++k) chosen.push_back(candidates[k].position);
}

}  // namespace

void CoreChoice::rank(const Variables& active, const std::vector<double>& projections) {
  for (std::size_t group = 0; group < problem_.groups(); ++group) {
    auto& [rising, falling] = rankings_[group];
    rising.keys.resize(active.size());
    falling.keys.resize(active.size());
    const auto least = rank_rows(active, projections.data(), static_cast<std::uint8_t>(group),
                                 rising.keys.data(), falling.keys.data());
    rising.least = least[0];
    falling.least = least[1];
  }
}

double CoreChoice::violation() const {
  double widest = 0;
  for (std::size_t group = 0; group < problem_.groups(); ++group) {
    widest = std::max(widest, -rankings_[group][1].least - rankings_[group][0].least);
  }
  return widest;
}

double CoreChoice::level(std::size_t group) const {
  return level_between(-rankings_[group][1].least, rankings_[group][0].least);
}

double CoreChoice::unit() const {
  return margin_unit(problem_, {level(0), level(problem_.groups() - 1)});
}

void CoreChoice::add_extremes(std::size_t count, std::vector<Index>& core) const {
  std::vector<char> taken(rankings_[0][0].keys.size());
  const std::size_t wanted = core.size() + count;
  std::size_t marked = 0;
  std::size_t lists = 2 * problem_.groups();
  for (std::size_t group = 0; group < problem_.groups(); ++group) {
    for (const Ranking& ranking : rankings_[group]) {
      for (; marked < core.size(); ++marked) taken[core[marked]] = 1;
      add_least(ranking.keys, (wanted - core.size()) / lists--, taken, core);
    }
  }
}

void CoreChoice::add_scattered(std::size_t count, double least, std::vector<Index>& core) {
  const std::size_t rows = rankings_[0][0].keys.size();
  std::vector<char> taken(rows);
  for (const Index i : core) taken[i] = 1;
  for (std::size_t group = 0; group < problem_.groups(); ++group) {
    for (const std::size_t way : {0U, 1U}) {
      const std::vector<double>& keys = rankings_[group][way].keys;
      const double limit = (way == 0 ? 1 : -1) * free_levels_[group].value_or(level(group)) - least;
      const std::size_t wanted = core.size() + count / (2 * problem_.groups());
      for (std::size_t tries = std::min(rows, 16 * count); tries > 0 && core.size() < wanted;
           --tries) {
        cursor_ += golden_step;
        const auto i = static_cast<Index>((std::uint64_t{cursor_} * rows) >> 32);
        if (keys[i] < limit && std::exchange(taken[i], 1) == 0) core.push_back(i);
      }
    }
  }
}

void CoreChoice::take_levels(const Variables& active, const std::vector<double>& projections,
                             std::span<const Index> free_rows) {
  std::array<double, 2> sums{};
  std::array<double, 2> counts{};
  for (const Index i : free_rows) {
    sums[active.group[i]] += active.gradient(i, projections[i]);
    ++counts[active.group[i]];
  }
  for (std::size_t g = 0; g < 2; ++g) {
    free_levels_[g] = counts[g] > 0 ? std::optional(sums[g] / counts[g]) : std::nullopt;
  }
}

std::vector<Index> CoreChoice::rows_in_play(double reach) const {
  std::vector<char> in_play(rankings_[0][0].keys.size());
  for (std::size_t group = 0; group < problem_.groups(); ++group) {
    const auto& [rising, falling] = rankings_[group];
    const double rising_limit = level(group) + reach;
    const double falling_limit = reach - level(group);
    for (std::size_t i = 0; i < in_play.size(); ++i) {
      in_play[i] |= static_cast<char>(static_cast<int>(rising.keys[i] <= rising_limit) |
                                      static_cast<int>(falling.keys[i] <= falling_limit));
    }
  }
  std::vector<Index> rows(in_play.size() + 1);
  std::size_t count = 0;
  for (Index i = 0; i < in_play.size(); ++i) {
    rows[count] = i;
    count += static_cast<std::size_t>(in_play[i]);
  }
  rows.resize(count);
  return rows;
}

}  // namespace hullsvm
