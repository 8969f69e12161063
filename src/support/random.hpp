#pragma once

#include <cstdint>
#include <random>

namespace hullsvm {

/// Seeded numbers that are the same on every platform, as the standard's distributions are not.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  int between(int low, int high) {
    return low + static_cast<int>(engine_() % static_cast<std::uint64_t>(high - low + 1));
  }
  double uniform() { return static_cast<double>(engine_() >> 32) * 0x1p-32; }
  /// Nearly normal: a sum of twelve uniform numbers, which no rounding touches.
  double bell() {
    double sum = -6;
    for (int k = 0; k < 12; ++k) sum += uniform();
    return sum;
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace hullsvm
