// Rounding the input to doubles changes the verdict, in either direction.

#include <hullsvm/hullsvm.hpp>
#include <iostream>
#include <sstream>

int main() {
  using hullsvm::Pattern;
  bool all_differ = true;
  for (const Pattern trap : {Pattern::touching, Pattern::hairline}) {
    const std::string table = hullsvm::generate(trap, {.rows = 3});
    const auto status = [&](bool as_doubles) {
      std::istringstream stream(table);
      return hullsvm::train(hullsvm::read_dataset(stream, "trap", {.as_doubles = as_doubles}))
          .status;
    };
    std::cout << table << "as written: " << name_of(status(false))
              << "\nas doubles: " << name_of(status(true)) << "\n\n";
    all_differ = all_differ && status(false) != status(true);
  }
  return all_differ ? 0 : 1;
}
