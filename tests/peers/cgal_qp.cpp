#include "peers/cgal_qp.hpp"

#include <CGAL/Gmpzf.h>
#include <CGAL/QP_functions.h>
#include <CGAL/QP_models.h>

#include "peers/gmpzf.hpp"

namespace hullsvm::testing {

std::function<Rational()> prepare_cgal_soft_margin(const Dataset& data) {
  CGAL::Quadratic_program<double> program(CGAL::EQUAL, true, 0, true, 1);
  const auto sign = [&](std::size_t row) { return data.labels[row] == 1 ? 1 : -1; };
  for (std::size_t i = 0; i < data.rows(); ++i) {
    const auto column = static_cast<int>(i);
    program.set_a(column, 0, sign(i));
    program.set_c(column, -1);
    for (std::size_t j = 0; j <= i; ++j) {
      program.set_d(column, static_cast<int>(j),
                    sign(i) * sign(j) * dot(data.features.row(i), data.features.row(j)));
    }
  }
  return [program = std::move(program)] {
    const auto objective = CGAL::solve_quadratic_program(program, CGAL::Gmpzf()).objective_value();
    return -rational_of(objective.numerator()) / rational_of(objective.denominator());
  };
}

}  // namespace hullsvm::testing
