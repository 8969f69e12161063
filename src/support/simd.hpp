#pragma once

// Highway 1.0's WebAssembly target has no doubles. The compiler vectorises its portable one.
#ifdef __EMSCRIPTEN__
#define HWY_COMPILE_ONLY_EMU128
#endif

// Included before Highway by each file of vector code. Register tiles are arrays of vectors, so
// targets whose vectors have no fixed size are left out.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
