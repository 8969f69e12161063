#define CATCH_CONFIG_RUNNER
#include <hwy/targets.h>

#include <cstdlib>
#include <string_view>

#include "support/catch.hpp"

int main(int argc, char** argv) {
  if (const char* target = std::getenv("HULLSVM_TEST_TARGET")) {
    // Better targets have lower bits.
    const std::int64_t best = std::string_view(target) == "avx2" ? HWY_AVX2 : HWY_STATIC_TARGET;
    hwy::DisableTargets(best - 1);
  }
  return Catch::Session().run(argc, argv);
}
