#pragma once

#include <array>
#include <span>

#include "nearest/variables.hpp"

// The vectorised loops of the feature-space engine.
namespace hullsvm {

/// Rows of a core set's matrix are padded with zeros to a multiple of this.
inline constexpr std::size_t core_padding = 32;

struct MoveLimits {
  double violation = 0;   ///< Stop at this violation...
  double reduction = 0;   ///< ...or at this share of the first one...
  std::size_t moves = 0;  ///< ...or after so many moves.
};

/// MDM on a core set: moves weight between two rows of a group, the first the most extreme and
/// the second the one that gains most. `matrix` includes the diagonal terms. Returns the number
/// of moves.
std::size_t move_pairs(Variables& core, std::span<const double> gradients, std::size_t groups,
                       const float* const* matrix, const MoveLimits& limits);
std::size_t move_pairs(Variables& core, std::span<const double> gradients, std::size_t groups,
                       const double* const* matrix, const MoveLimits& limits);

/// For one group: rising[i] is row i's gradient if it can rise, and falling[i] is minus that if it
/// can fall; other entries are infinite. Returns the least of each.
std::array<double, 2> rank_rows(const Variables& variables, const double* projections,
                                std::uint8_t group, double* rising, double* falling);

}  // namespace hullsvm
