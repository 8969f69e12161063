#include "nearest/feature/stored.hpp"

#include <algorithm>
#include <cmath>

#include "nearest/feature/core_matrix.hpp"
#include "nearest/feature/gram_face.hpp"
#include "support/vectors.hpp"

namespace hullsvm {

std::optional<std::vector<double>> solve_with_stored_matrix(const FeatureSpace& space,
                                                            const Problem<double>& problem,
                                                            Variables& variables,
                                                            const Effort& effort, bool convex,
                                                            Monitor& monitor) {
  Variables& v = variables;
  CoreMatrix memory;
  const std::vector<double*> lines = memory.lines<double>(v.size());
  space.matrix().fill_symmetric(space.rows(), v.row, lines.data());
  std::vector<double> diagonal(v.size());
  double largest = 0;
  for (std::size_t i = 0; i < v.size(); ++i) {
    diagonal[i] = lines[i][i];
    largest = std::max(largest, std::abs(diagonal[i]));
    if (!(std::abs(diagonal[i]) < 1e100)) return std::nullopt;
  }

  std::vector<double> projections(v.size());
  double noise = 0;
  const auto reassess = [&] {
    std::fill(projections.begin(), projections.end(), 0.0);
    noise = 0;
    for (std::size_t i = 0; i < v.size(); ++i) {
      if (v.weight[i] != 0) {
        vectors::add_scaled(projections.data(), v.weight[i], lines[i], v.size());
      }
      noise += 4 * epsilon * space.matrix().error_growth() * largest * std::abs(v.weight[i]);
    }
    return assess(problem, v, projections);
  };
  const auto move = [&](double violation) {
    constexpr std::size_t moves_per_row = 30;
    std::vector<double> gradients(v.size());
    for (std::size_t i = 0; i < v.size(); ++i) {
      gradients[i] = v.gradient(i, projections[i]);
      lines[i][i] += v.diagonal[i];
    }
    const std::size_t moves = std::min(moves_per_row * v.size(), monitor.iterations_left());
    monitor.count(
        move_pairs(v, gradients, problem.groups(), lines.data(), {violation, 1e-4, moves}));
    for (std::size_t i = 0; i < v.size(); ++i) lines[i][i] = diagonal[i];
  };

  // Pair moves find the free rows, and Wolfe's method their weights.
  const double first_aim = std::max(effort.tolerance, effort.to_precision && convex ? 1e-2 : 0);
  Assessment now = reassess();
  for (int round = 0; round < 3 && !now.meets(first_aim) && !monitor.should_stop(); ++round) {
    move(0.8 * first_aim * std::max(now.unit, 0.0) * (problem.mass ? 0.1 : 1));
    now = reassess();
  }
  if (convex && (effort.to_precision || !now.meets(effort.tolerance)) && !monitor.should_stop()) {
    GramFace face(v, problem.groups(), lines.data(), projections, 0);
    face.solve(monitor);
    v.weight = face.variables().weight;
    now = reassess();
  }
  const bool is_done = now.meets(effort.tolerance) && noise <= effort.tolerance * now.unit &&
                       (!effort.to_precision || (convex && !monitor.stop_reason()));
  return is_done ? std::optional(std::move(projections)) : std::nullopt;
}

}  // namespace hullsvm
