// Gilbert's algorithm zigzags, MDM converges geometrically, and Wolfe's method ends.

#include <hullsvm/hullsvm.hpp>
#include <iomanip>
#include <iostream>
#include <sstream>

int main() {
  using hullsvm::Algorithm;
  std::istringstream table(hullsvm::generate(hullsvm::Pattern::blobs, {.rows = 200, .columns = 8}));
  const auto data = hullsvm::read_dataset(table, "blobs");
  std::vector<double> errors;
  std::cout << "relative error after 1, 10 and 100 steps\n"
            << std::setprecision(1) << std::scientific;
  for (const auto algorithm : {Algorithm::gilbert, Algorithm::mdm, Algorithm::wolfe}) {
    std::cout << std::setw(8) << name_of(algorithm);
    for (const std::size_t steps : {1U, 10U, 100U}) {
      const auto run = hullsvm::trace(data, {.algorithm = algorithm, .max_iterations = steps},
                                      {hullsvm::Arithmetic::digits50});
      errors.push_back(*run.error_of(run.traces[0]));
      std::cout << "  " << errors.back();
    }
    std::cout << '\n';
  }
  return errors[2] > errors[5] && errors[5] > errors[8] ? 0 : 1;
}
