// The nearest pair of the hulls and the quadratic program give the same fractions.

#include <hullsvm/hullsvm.hpp>
#include <iostream>

int main() {
  const auto data =
      hullsvm::read_dataset("demos/data/iris.csv", {.classes = {"setosa", "versicolor"}});
  const auto by_hulls = hullsvm::train(data, {.exact = true});
  const auto by_qp = hullsvm::train(data, {.solver = hullsvm::Solver::qp, .exact = true});

  for (const auto* fit : {&by_hulls, &by_qp}) {
    std::cout << fit->method << "\n  w =";
    for (const auto& value : fit->exact->w) std::cout << ' ' << value;
    std::cout << "\n  b = " << *fit->exact->b << '\n';
  }
  return by_hulls.exact->w == by_qp.exact->w && by_hulls.exact->b == by_qp.exact->b ? 0 : 1;
}
