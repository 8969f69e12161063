#pragma once

// Included before Highway by each file of vector code. Register tiles are arrays of vectors, so
// targets whose vectors have no fixed size are left out.
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
