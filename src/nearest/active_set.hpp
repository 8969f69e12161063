#pragma once

// Wolfe's method for two hulls with caps, for any arithmetic.
//
// The rows that are free to move (the members) span a face of the feasible set. The method takes
// the minimum of that face, drops members whose weights reach an end of their range on the way,
// and admits a row that violates optimality. The Face does the linear algebra:
//
//   members(), weight(row), bound(row, upper)
//   admit(row)        makes the row a member, or returns a FlatDirection if it depends on them
//   release(position) removes a member
//   minimum()         the members' weights at the minimum of the face
//   advance(fraction) moves that far toward the minimum
//   slide(rows, direction, step), pin(row, upper)
//   violator()        a row to admit; a member asks for the minimum to be taken once more

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "support/monitor.hpp"
#include "support/numeric.hpp"

namespace hullsvm {

/// A change of the members' weights and, last, a new row's that leaves z where it is and does
/// not raise the objective.
template <class Scalar>
struct FlatDirection {
  std::vector<Scalar> change;
  std::optional<Scalar> longest_step;  ///< Set where rounding may hide some curvature.
};

template <class Face>
class ActiveSet {
 public:
  using Scalar = typename Face::Scalar;

  ActiveSet(Face& face, Monitor& monitor) : face_(face), monitor_(monitor) {}

  /// Starts from `free_rows`, which must hold a row of each group. False if it was stopped.
  bool solve(std::span<const Index> free_rows) {
    for (const Index row : free_rows) {
      if (monitor_.must_hurry()) return false;
      enter(row);
    }
    settle();
    while (const auto row = face_.violator()) {
      if (monitor_.should_stop()) return false;
      monitor_.count();
      enter(*row);
      settle();
    }
    return true;
  }

 private:
  struct Block {
    std::size_t position = 0;
    bool upper = false;
    Scalar step{};
  };

  /// Keeps the shorter step; on a tie the lower row, which is Bland's rule against cycling.
  static void shorten(std::optional<Block>& block, Block other, std::span<const Index> rows) {
    if (!block || other.step < block->step ||
        (other.step == block->step && rows[other.position] < rows[block->position])) {
      block = std::move(other);
    }
  }

  void enter(Index row) {
    if (std::find(face_.members().begin(), face_.members().end(), row) != face_.members().end()) {
      return;
    }
    while (const auto flat = face_.admit(row)) {
      std::vector<Index> rows = face_.members();
      rows.push_back(row);
      std::optional<Block> block;
      for (std::size_t k = 0; k < rows.size(); ++k) {
        const Scalar& change = flat->change[k];
        const auto end = change == 0 ? std::nullopt : face_.bound(rows[k], change > 0);
        if (end) shorten(block, {k, change > 0, (*end - face_.weight(rows[k])) / change}, rows);
      }
      if (!block || (flat->longest_step && *flat->longest_step < block->step)) {
        if (flat->longest_step) face_.slide(rows, flat->change, *flat->longest_step);
        return;
      }
      face_.slide(rows, flat->change, block->step);
      face_.pin(rows[block->position], block->upper);
      if (rows[block->position] == row) return;
      face_.release(block->position);
    }
  }

  void settle() {
    while (true) {
      const std::vector<Scalar>& target = face_.minimum();
      const std::vector<Index>& rows = face_.members();
      std::optional<Block> block;
      for (std::size_t k = 0; k < rows.size(); ++k) {
        const Scalar& weight = face_.weight(rows[k]);
        const bool upper = target[k] > weight;
        const auto end = face_.bound(rows[k], upper);
        if (end && (upper ? target[k] > *end : target[k] < *end)) {
          shorten(block, {k, upper, (*end - weight) / (target[k] - weight)}, rows);
        }
      }
      face_.advance(block ? block->step : Scalar(1));
      if (!block) return;
      face_.pin(rows[block->position], block->upper);
      face_.release(block->position);
    }
  }

  Face& face_;
  Monitor& monitor_;
};

}  // namespace hullsvm
