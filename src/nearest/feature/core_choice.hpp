#pragma once

#include <array>
#include <vector>

#include "nearest/variables.hpp"

namespace hullsvm {

/// Ranks the active rows along z, and picks the next core set from the extreme ones.
class CoreChoice {
 public:
  explicit CoreChoice(const Problem<double>& problem) : problem_(problem) {}

  void rank(const Variables& active, const std::vector<double>& projections);

  /// Takes the levels from these rows, where they have any of a group.
  void take_levels(const Variables& active, const std::vector<double>& projections,
                   std::span<const Index> free_rows);

  double violation() const;
  /// The functional margin 1, as in Assessment.
  double unit() const;

  /// Adds about `count` of the most extreme rows to `core`.
  void add_extremes(std::size_t count, std::vector<Index>& core) const;

  /// Adds up to `count` rows from all over the data that violate by more than `least`. Extreme rows
  /// tend to lie together, where moving a few of them satisfies the rest.
  void add_scattered(std::size_t count, double least, std::vector<Index>& core);

  /// The rows that are free, or whose gradient is within `reach` of violating.
  std::vector<Index> rows_in_play(double reach) const;

 private:
  struct Ranking {
    std::vector<double> keys;
    double least = 0;
  };

  double level(std::size_t group) const;

  const Problem<double>& problem_;
  std::array<std::optional<double>, 2> free_levels_;
  std::uint32_t cursor_ = 0;
  std::array<std::array<Ranking, 2>, 2> rankings_;  // By group, then rising and falling.
};

}  // namespace hullsvm
