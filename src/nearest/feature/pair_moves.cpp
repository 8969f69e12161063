#include "nearest/feature/pair_moves.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "support/large_block.hpp"
#include "support/parallel.hpp"
#include "support/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nearest/feature/pair_moves.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hullsvm::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <class Real, std::size_t Groups>
class PairMover {
 public:
  PairMover(Variables& core, std::span<const double> gradients, const Real* const* matrix)
      : core_(core),
        matrix_(matrix),
        size_(chunk_count(core.size(), core_padding) * core_padding),
        memory_(large_block<Real>(size_ * (2 + 2 * Groups))) {
    std::fill_n(memory_.get(), size_ * (2 + 2 * Groups), Real{0});
    std::fill_n(rise_bar(0), size_ * 2 * Groups, barred);
    // Gradients are kept relative to a level, where floats are finest.
    std::array<double, Groups> level{};
    std::array<bool, Groups> has_free{};
    for (std::size_t i = 0; i < core.size(); ++i) {
      if (!has_free[core.group[i]]) level[core.group[i]] = gradients[i];
      has_free[core.group[i]] |= core.is_free(i);
    }
    for (std::size_t i = 0; i < core.size(); ++i) {
      gradient()[i] = static_cast<Real>(gradients[i] - level[core.group[i]]);
      diagonal()[i] = matrix[i][i];
      flat_ = std::max(flat_, std::numeric_limits<Real>::epsilon() * std::abs(matrix[i][i]));
      set_bars(i);
    }
  }

  std::size_t run(const MoveLimits& limits) {
    Extremes worst = update(0, 0, 0);
    const double enough = std::max(limits.violation, limits.reduction * worst.violation);
    std::size_t moves = 0;
    for (; moves < limits.moves && worst.violation > enough; ++moves) {
      const std::size_t i = worst.rising;
      const std::size_t j = best_partner(i);
      if (j >= core_.size() || i == j) break;
      const double curvature = std::max(flat_, diagonal()[i] + diagonal()[j] - 2 * matrix_[i][j]);
      const double rise = core_.upper[i] - core_.weight[i];
      const double fall = core_.weight[j] - core_.lower[j];
      const double step = std::min({(gradient()[j] - gradient()[i]) / curvature, rise, fall});
      core_.weight[i] = step == rise ? core_.upper[i] : core_.weight[i] + step;
      core_.weight[j] = step == fall ? core_.lower[j] : core_.weight[j] - step;
      set_bars(i);
      set_bars(j);
      worst = update(i, j, static_cast<Real>(step));
    }
    return moves;
  }

 private:
  using Tag = hn::ScalableTag<Real>;
  using Vector = hn::Vec<Tag>;
  static constexpr Tag tag{};
  static constexpr std::size_t lanes = hn::MaxLanes(tag);
  static constexpr Real barred = std::numeric_limits<Real>::infinity();

  struct Extremes {
    std::size_t rising = 0;
    double violation = -infinity;
  };

  Real* gradient() { return memory_.get(); }
  Real* diagonal() { return memory_.get() + size_; }

  /// 0 for the group's rows that can move that way, and infinite for all others.
  Real* rise_bar(std::size_t group) { return memory_.get() + (2 + group) * size_; }
  Real* fall_bar(std::size_t group) { return rise_bar(Groups + group); }

  void set_bars(std::size_t i) {
    rise_bar(core_.group[i])[i] = core_.can_rise(i) ? 0 : barred;
    fall_bar(core_.group[i])[i] = core_.can_fall(i) ? 0 : barred;
  }

  /// The first position at which values(position) holds `wanted`.
  template <class Values>
  HWY_INLINE std::size_t find(Vector wanted, const Values& values) const {
    for (std::size_t k = 0; k < size_; k += lanes) {
      const auto lane = hn::FindFirstTrue(tag, hn::Eq(values(k), wanted));
      if (lane >= 0) return k + static_cast<std::size_t>(lane);
    }
    return size_;
  }

  /// Applies a move to the gradients, and finds the group with the widest violation.
  Extremes update(std::size_t i, std::size_t j, Real step) {
    Vector lowest[Groups][2];   // NOLINT(*-avoid-c-arrays)
    Vector highest[Groups][2];  // NOLINT(*-avoid-c-arrays)
    for (std::size_t g = 0; g < Groups; ++g) {
      lowest[g][0] = lowest[g][1] = hn::Set(tag, barred);
      highest[g][0] = highest[g][1] = hn::Set(tag, -barred);
    }
    const Real* first = matrix_[i];
    const Real* second = matrix_[j];
    Real* const values = gradient();
    const Real* const bars = rise_bar(0);
    const std::size_t size = size_;
    for (std::size_t start = 0; start < size; start += 2 * lanes) {
#pragma GCC unroll 2
      for (std::size_t half = 0; half < 2; ++half) {
        const std::size_t k = start + half * lanes;
        const auto change = hn::Sub(hn::LoadU(tag, first + k), hn::LoadU(tag, second + k));
        const auto value = hn::MulAdd(change, hn::Set(tag, step), hn::Load(tag, values + k));
        hn::Store(value, tag, values + k);
        for (std::size_t g = 0; g < Groups; ++g) {
          lowest[g][half] =
              hn::Min(lowest[g][half], hn::Add(value, hn::Load(tag, bars + g * size + k)));
          highest[g][half] = hn::Max(highest[g][half],
                                     hn::Sub(value, hn::Load(tag, bars + (Groups + g) * size + k)));
        }
      }
    }
    Extremes worst;
    std::size_t group = 0;
    Vector least = hn::Zero(tag);
    for (std::size_t g = 0; g < Groups; ++g) {
      const auto low = hn::MinOfLanes(tag, hn::Min(lowest[g][0], lowest[g][1]));
      const auto high = hn::MaxOfLanes(tag, hn::Max(highest[g][0], highest[g][1]));
      const double violation = hn::GetLane(hn::Sub(high, low));
      if (!(violation > worst.violation)) continue;
      worst.violation = violation;
      group = g;
      least = low;
    }
    worst.rising = find(least, [&](std::size_t k) HWY_ATTR {
      return hn::Add(hn::Load(tag, values + k), hn::Load(tag, bars + group * size + k));
    });
    return worst.rising < core_.size() ? worst : Extremes{};
  }

  std::size_t best_partner(std::size_t i) {
    const Real* row = matrix_[i];
    const Real* const values = gradient();
    const Real* const bars = fall_bar(core_.group[i]);
    const Real* const diagonals = diagonal();

    const auto own_gradient = hn::Set(tag, values[i]);
    const auto own_diagonal = hn::Set(tag, diagonals[i]);
    const auto flat = hn::Set(tag, flat_);
    // Gains only need ranking, so each carries its position in its lowest bits.
    constexpr hn::RebindToSigned<Tag> words;
    using Word = hn::TFromD<decltype(words)>;
    const auto low_bits = static_cast<Word>(std::bit_ceil(size_) - 1);
    const auto high_bits = hn::Set(words, ~low_bits);
    auto positions = hn::Iota(words, 0);
    auto best = hn::Zero(words);
    for (std::size_t k = 0, size = size_; k < size; k += lanes) {
      const auto excess = hn::Sub(hn::Load(tag, values + k), hn::Load(tag, bars + k));
      const auto slope = hn::Max(hn::Sub(excess, own_gradient), hn::Zero(tag));
      const auto curvature = hn::NegMulAdd(hn::LoadU(tag, row + k), hn::Set(tag, Real{2}),
                                           hn::Add(own_diagonal, hn::Load(tag, diagonals + k)));
      const auto gain = hn::Div(hn::Mul(slope, slope), hn::Max(curvature, flat));
      best = hn::Max(best, hn::OrAnd(positions, hn::BitCast(words, gain), high_bits));
      positions = hn::Add(positions, hn::Set(words, lanes));
    }
    const Word found = hn::GetLane(hn::MaxOfLanes(words, best));
    return found > low_bits ? static_cast<std::size_t>(found & low_bits) : size_;
  }

  Variables& core_;
  const Real* const* matrix_;
  std::size_t size_;
  std::shared_ptr<Real> memory_;
  Real flat_ = std::numeric_limits<Real>::min();  // The least curvature assumed.
};

std::size_t move_floats(Variables& core, std::span<const double> gradients, std::size_t groups,
                        const float* const* matrix, const MoveLimits& limits) {
  return groups == 1 ? PairMover<float, 1>(core, gradients, matrix).run(limits)
                     : PairMover<float, 2>(core, gradients, matrix).run(limits);
}

std::size_t move_doubles(Variables& core, std::span<const double> gradients, std::size_t groups,
                         const double* const* matrix, const MoveLimits& limits) {
  return groups == 1 ? PairMover<double, 1>(core, gradients, matrix).run(limits)
                     : PairMover<double, 2>(core, gradients, matrix).run(limits);
}

template <class Tag>
HWY_INLINE std::array<double, 2> rank_range(Tag tag, const Variables& v, const double* projections,
                                            std::uint8_t group, std::size_t begin, std::size_t end,
                                            double* rising, double* falling) {
  constexpr hn::Rebind<std::int32_t, Tag> words;
  constexpr hn::Rebind<std::uint8_t, Tag> bytes;
  const auto none = hn::Set(tag, infinity);
  auto least_rising = none;
  auto least_falling = none;
  for (std::size_t i = begin; i < end; i += hn::Lanes(tag)) {
    const auto weight = hn::LoadU(tag, &v.weight[i]);
    const auto gradient =
        hn::MulAdd(weight, hn::LoadU(tag, &v.diagonal[i]),
                   hn::Add(hn::LoadU(tag, projections + i), hn::LoadU(tag, &v.slope[i])));
    const auto groups = hn::PromoteTo(tag, hn::PromoteTo(words, hn::LoadU(bytes, &v.group[i])));
    const auto own = hn::Eq(groups, hn::Set(tag, static_cast<double>(group)));
    const auto rises = hn::And(own, hn::Lt(weight, hn::LoadU(tag, &v.upper[i])));
    const auto falls = hn::And(own, hn::Gt(weight, hn::LoadU(tag, &v.lower[i])));
    const auto up = hn::IfThenElse(rises, gradient, none);
    const auto down = hn::IfThenElse(falls, hn::Neg(gradient), none);
    hn::StoreU(up, tag, rising + i);
    hn::StoreU(down, tag, falling + i);
    least_rising = hn::Min(least_rising, up);
    least_falling = hn::Min(least_falling, down);
  }
  return {hn::GetLane(hn::MinOfLanes(tag, least_rising)),
          hn::GetLane(hn::MinOfLanes(tag, least_falling))};
}

std::array<double, 2> rank_rows(const Variables& variables, const double* projections,
                                std::uint8_t group, double* rising, double* falling) {
  constexpr hn::ScalableTag<double> tag;
  const std::size_t whole = variables.size() - variables.size() % hn::Lanes(tag);
  const auto most = rank_range(tag, variables, projections, group, 0, whole, rising, falling);
  const auto rest = rank_range(hn::CappedTag<double, 1>(), variables, projections, group, whole,
                               variables.size(), rising, falling);
  return {std::min(most[0], rest[0]), std::min(most[1], rest[1])};
}

}  // namespace hullsvm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hullsvm {

HWY_EXPORT(move_floats);
HWY_EXPORT(move_doubles);
HWY_EXPORT(rank_rows);

std::size_t move_pairs(Variables& core, std::span<const double> gradients, std::size_t groups,
                       const float* const* matrix, const MoveLimits& limits) {
  return HWY_DYNAMIC_DISPATCH(move_floats)(core, gradients, groups, matrix, limits);
}

std::size_t move_pairs(Variables& core, std::span<const double> gradients, std::size_t groups,
                       const double* const* matrix, const MoveLimits& limits) {
  return HWY_DYNAMIC_DISPATCH(move_doubles)(core, gradients, groups, matrix, limits);
}

std::array<double, 2> rank_rows(const Variables& variables, const double* projections,
                                std::uint8_t group, double* rising, double* falling) {
  return HWY_DYNAMIC_DISPATCH(rank_rows)(variables, projections, group, rising, falling);
}

}  // namespace hullsvm
#endif
