// The kernels' functions on vectors. Highway includes this once for each target.
#if defined(HULLSVM_KERNEL_FUNCTIONS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HULLSVM_KERNEL_FUNCTIONS_INL
#undef HULLSVM_KERNEL_FUNCTIONS_INL
#else
#define HULLSVM_KERNEL_FUNCTIONS_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <limits>

#include "kernel/tiles.hpp"

HWY_BEFORE_NAMESPACE();
namespace hullsvm::tiles::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <class Real>
using Tag = hn::ScalableTag<Real>;
template <class Real>
using Vector = hn::Vec<Tag<Real>>;

/// Coefficients of 2^f on [-1/2, 1/2], highest first, interpolated at Chebyshev's nodes.
template <class Real>
constexpr auto exp2_coefficients() {
  if constexpr (sizeof(Real) == 4) {
    return std::array<float, 6>{0.00133813025F, 0.00966636852F, 0.0555038101F,
                                0.240223490F,   0.693147181F,   1.00000000F};
  } else {
    return std::array<double, 12>{
        4.454960598443769e-10, 7.072585949269223e-09,  1.0178062445844005e-07,
        1.321544258792169e-06, 1.5252733829836123e-05, 0.0001540353044173605,
        0.0013333558146416936, 0.009618129107606888,   0.0555041086648216,
        0.24022650695910097,   0.6931471805599453,     1.0};
  }
}

/// 2^t for t up to 100. Far smaller results than matter are raised, to keep products normal.
template <class Real>
HWY_INLINE Vector<Real> exp2(Vector<Real> t) {
  constexpr Tag<Real> tag;
  constexpr hn::RebindToUnsigned<Tag<Real>> bits;
  constexpr int fraction_bits = std::numeric_limits<Real>::digits - 1;
  constexpr auto coefficients = exp2_coefficients<Real>();
  // Adding this rounds to a whole number, and leaves that number in the lowest bits.
  const auto rounder = hn::Set(tag, Real{1.5} * static_cast<Real>(1ULL << fraction_bits));

  t = hn::Max(t, hn::Set(tag, Real{sizeof(Real) == 4 ? -80 : -900}));
  const auto shifted = hn::Add(t, rounder);
  const auto fraction = hn::Sub(t, hn::Sub(shifted, rounder));
  auto value = hn::Set(tag, coefficients[0]);
  for (std::size_t k = 1; k < coefficients.size(); ++k) {
    value = hn::MulAdd(value, fraction, hn::Set(tag, coefficients[k]));
  }
  const auto exponent = hn::ShiftLeft<fraction_bits>(hn::BitCast(bits, shifted));
  return hn::BitCast(tag, hn::Add(hn::BitCast(bits, value), exponent));
}

template <class Real>
struct Exp2 {
  HWY_INLINE Vector<Real> operator()(Vector<Real> t) const { return exp2<Real>(t); }
};

template <class Real>
struct Tanh {
  HWY_INLINE Vector<Real> operator()(Vector<Real> t) const {
    constexpr Tag<Real> tag;
    constexpr auto minus_two_log2_e = static_cast<Real>(-2.8853900817779268);
    const auto one = hn::Set(tag, Real{1});
    const auto decay = exp2<Real>(hn::Mul(hn::Abs(t), hn::Set(tag, minus_two_log2_e)));
    return hn::CopySign(hn::Div(hn::Sub(one, decay), hn::Add(one, decay)), t);
  }
};

/// A Degree of 0 leaves the degree to run time.
template <class Real, int Degree>
struct Power {
  int degree = Degree;

  HWY_INLINE Vector<Real> operator()(Vector<Real> t) const {
    auto value = t;
    for (int k = 1; k < (Degree > 0 ? Degree : degree); ++k) value = hn::Mul(value, t);
    return value;
  }
};

/// Calls use(the recipe's function).
template <class Real, class Use>
HWY_INLINE void with_function(const Recipe& recipe, const Use& use) {
  if (recipe.function == Function::exp2) return use(Exp2<Real>());
  if (recipe.function == Function::tanh) return use(Tanh<Real>());
  if (recipe.degree == 2) return use(Power<Real, 2>());
  if (recipe.degree == 3) return use(Power<Real, 3>());
  use(Power<Real, 0>{recipe.degree});
}

}  // namespace hullsvm::tiles::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
