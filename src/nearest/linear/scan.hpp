#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "data/row_algebra.hpp"
#include "nearest/problem.hpp"

namespace hullsvm {

/// Calls found(row, violation) for the rows from begin to end whose violation is not at most
/// `floor`, which the callee may raise. freedom[row] is the way that the row's signed weight can
/// move, or 0 to pass over it. `levels` are by class. `project(begin, end, out)` gives z.phi.
template <class Project, class Found>
void scan_for_violators(const Project& project, const Problem<double>& problem,
                        std::span<const Sign> freedom, const std::array<double, 2>& levels,
                        std::size_t begin, std::size_t end, const double& floor,
                        const Found& found) {
  constexpr std::size_t block = 256;
  std::array<double, block> projections;  // NOLINT(*-member-init): filled before each use.
  const Sign* signs = problem.signs.data();
  const bool uniform = problem.linear.is_uniform();
  const double linear = uniform ? problem.linear[0] : 0;
  for (std::size_t first = begin; first < end; first += block) {
    const std::size_t count = std::min(block, end - first);
    project(first, first + count, projections.data());
    for (std::size_t k = 0; !uniform && k < count; ++k) projections[k] += problem.slope(first + k);
    if (!vectors::violations(projections.data(), signs + first, &freedom[first],
                             {levels[0] + linear, levels[1] - linear}, floor, count)) {
      continue;
    }
    for (std::size_t k = 0; k < count; ++k) {
      if (!(projections[k] <= floor) && freedom[first + k] != 0) {
        found(static_cast<Index>(first + k), projections[k]);
      }
    }
  }
}

}  // namespace hullsvm
