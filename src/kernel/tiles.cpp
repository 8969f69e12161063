#include "kernel/tiles.hpp"

#include <algorithm>
#include <array>

#include "kernel/panel.hpp"
#include "support/simd.hpp"
#include "support/vectors.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/tiles.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernel/functions-inl.hpp"

// NOLINTBEGIN(*-avoid-c-arrays): std::array drops the attributes of vector types.
HWY_BEFORE_NAMESPACE();
namespace hullsvm::tiles::HWY_NAMESPACE {

template <class Real>
constexpr std::size_t lanes = hn::MaxLanes(Tag<Real>());

/// With `group` sources, this many vectors fill three quarters of the registers.
constexpr std::size_t strip = lanes<float> >= 16 ? 4 : 2;
static_assert(strip * lanes<float> <= block<float> / 2);
/// Many wide sources outgrow the caches, so they are fetched this many bytes ahead.
constexpr std::size_t lookahead = 4096;
/// The sources of one tile, whose arguments stay in the first-level cache.
constexpr std::size_t depth = 4 * group;

/// The arguments t of a tile: a line for each source.
template <class Real>
struct Tile {
  alignas(64) Real t[depth][block<Real>];
  std::size_t first_source = 0;
  std::size_t sources = 0;
  std::size_t rows = 0;
};

template <class Real, bool Differences>
HWY_NOINLINE void dense_arguments(const Job<Real>& job, const Panel<Real>& panel,
                                  Tile<Real>& tile) {
  constexpr Tag<Real> tag;
  const std::size_t columns = job.recipe.columns;
  for (std::size_t i = 0; i < tile.rows; i += strip * lanes<Real>) {
    for (std::size_t first = 0; first < tile.sources; first += group) {
      const Real* source = job.sources.values.get() + (tile.first_source + first) * columns;
      const Real* line = panel.lines() + i;
      Vector<Real> sums[group][strip];
#pragma GCC unroll 8
      for (std::size_t s = 0; s < group; ++s) {
#pragma GCC unroll 8
        for (std::size_t v = 0; v < strip; ++v) {
          sums[s][v] =
              Differences ? hn::Load(tag, panel.bias() + i + v * lanes<Real>) : hn::Zero(tag);
        }
      }
      const Real* end = source + columns * group;
      do {
        Vector<Real> x[strip];
#pragma GCC unroll 8
        for (std::size_t v = 0; v < strip; ++v) x[v] = hn::Load(tag, line + v * lanes<Real>);
#pragma GCC unroll 8
        for (std::size_t s = 0; s < group; ++s) {
          const auto value = hn::Set(tag, source[s]);
#pragma GCC unroll 8
          for (std::size_t v = 0; v < strip; ++v) {
            if constexpr (Differences) {
              const auto difference = hn::Sub(x[v], value);
              sums[s][v] = hn::NegMulAdd(difference, difference, sums[s][v]);
            } else {
              sums[s][v] = hn::MulAdd(x[v], value, sums[s][v]);
            }
          }
        }
        hwy::Prefetch(source + lookahead / sizeof(Real));
        line += block<Real>;
        source += group;
      } while (source != end);
#pragma GCC unroll 8
      for (std::size_t s = 0; s < group; ++s) {
#pragma GCC unroll 8
        for (std::size_t v = 0; v < strip; ++v) {
          // The biases come last, since the products are smaller and so round less.
          const auto bias = hn::Add(hn::Load(tag, panel.bias() + i + v * lanes<Real>),
                                    hn::Set(tag, job.sources.bias[tile.first_source + first + s]));
          hn::Store(Differences ? sums[s][v] : hn::Add(sums[s][v], bias), tag,
                    &tile.t[first + s][i + v * lanes<Real>]);
        }
      }
    }
  }
}

template <class Real>
HWY_NOINLINE void sparse_arguments(const Job<Real>& job, const Panel<Real>& panel,
                                   Tile<Real>& tile) {
  constexpr Tag<Real> tag;
  constexpr std::size_t wide = 8;  // Enough sums in flight to hide the latency of each.
  const Sources<Real>& sources = job.sources;
  for (std::size_t i = 0; i < tile.rows; i += wide * lanes<Real>) {
    for (std::size_t s = 0; s < tile.sources; ++s) {
      const std::size_t source = tile.first_source + s;
      Vector<Real> sums[wide];
#pragma GCC unroll 8
      for (std::size_t v = 0; v < wide; ++v) {
        sums[v] = hn::Add(hn::Load(tag, panel.bias() + i + v * lanes<Real>),
                          hn::Set(tag, sources.bias[source]));
      }
      for (std::size_t cell = sources.starts[source]; cell < sources.starts[source + 1]; ++cell) {
        const Real* line = panel.lines() + panel.line_starts()[sources.columns[cell]] + i;
        const auto value = hn::Set(tag, sources.values.get()[cell]);
#pragma GCC unroll 8
        for (std::size_t v = 0; v < wide; ++v) {
          sums[v] = hn::MulAdd(hn::Load(tag, line + v * lanes<Real>), value, sums[v]);
        }
      }
#pragma GCC unroll 8
      for (std::size_t v = 0; v < wide; ++v) {
        hn::Store(sums[v], tag, &tile.t[s][i + v * lanes<Real>]);
      }
    }
  }
}

/// Calls use(tile, function) for each tile of the job.
template <class Real, class Use>
HWY_INLINE void for_each_tile(const Job<Real>& job, const Use& use) {
  thread_local Panel<Real> scratch;
  if (job.panel == nullptr) scratch.load(job.recipe, job.targets, job.rows);
  const Panel<Real>& panel = job.panel != nullptr ? *job.panel : scratch;
  Tile<Real> tile;  // NOLINT(*-member-init): each line is written before it is read.
  tile.rows = job.rows.size();
  for (; tile.first_source < job.source_count; tile.first_source += depth) {
    tile.sources = std::min(depth, job.source_count - tile.first_source);
    if (job.recipe.layout == Layout::sparse) {
      sparse_arguments(job, panel, tile);
    } else if (job.recipe.layout == Layout::differences) {
      dense_arguments<Real, true>(job, panel, tile);
    } else {
      dense_arguments<Real, false>(job, panel, tile);
    }
    with_function<Real>(job.recipe, [&](auto function) HWY_ATTR { use(tile, function); });
  }
}

template <class Real, class Apply>
HWY_NOINLINE void add_tile(const Tile<Real>& tile, Apply apply, const Real* coefficients,
                           double* HWY_RESTRICT totals) {
  constexpr Tag<Real> tag;
  alignas(64) Real parts[strip * lanes<Real>];
  for (std::size_t i = 0; i < tile.rows; i += strip * lanes<Real>) {
    Vector<Real> sums[strip];
    for (auto& sum : sums) sum = hn::Zero(tag);
    for (std::size_t s = 0; s < tile.sources; ++s) {
      const auto coefficient = hn::Set(tag, coefficients[tile.first_source + s]);
#pragma GCC unroll 8
      for (std::size_t v = 0; v < strip; ++v) {
        const auto value = apply(hn::Load(tag, &tile.t[s][i + v * lanes<Real>]));
        sums[v] = hn::MulAdd(value, coefficient, sums[v]);
      }
    }
    for (std::size_t v = 0; v < strip; ++v) hn::Store(sums[v], tag, parts + v * lanes<Real>);
    for (std::size_t k = 0; k < strip * lanes<Real>; ++k) totals[i + k] += parts[k];
  }
}

template <class Real>
void accumulate(const Job<Real>& job, const Real* coefficients, double* sums) {
  alignas(64) double totals[block<Real>] = {};
  for_each_tile(job, [&](const Tile<Real>& tile, auto function)
                         HWY_ATTR { add_tile(tile, function, coefficients, totals); });
  for (std::size_t i = 0; i < job.rows.size(); ++i) sums[i] += totals[i];
}

template <class Apply>
HWY_NOINLINE void add_tile_both_ways(const Tile<double>& tile, Apply apply,
                                     const double* coefficients, double* HWY_RESTRICT totals,
                                     const double* weights, double* HWY_RESTRICT source_sums) {
  constexpr Tag<double> tag;
  for (std::size_t s = 0; s < tile.sources; ++s) {
    const auto coefficient = hn::Set(tag, coefficients[tile.first_source + s]);
    auto sum = hn::Zero(tag);
#pragma GCC unroll 8
    for (std::size_t i = 0; i < block<double>; i += lanes<double>) {
      const auto value = apply(hn::Load(tag, &tile.t[s][i]));
      hn::Store(hn::MulAdd(value, coefficient, hn::Load(tag, totals + i)), tag, totals + i);
      sum = hn::MulAdd(value, hn::LoadU(tag, weights + i), sum);
    }
    source_sums[tile.first_source + s] += hn::GetLane(hn::SumOfLanes(tag, sum));
  }
}

void accumulate_both_ways(const Job<double>& job, const double* coefficients, double* sums,
                          const double* row_weights, double* source_sums) {
  alignas(64) double totals[block<double>] = {};
  for_each_tile(job, [&](const Tile<double>& tile, auto function) HWY_ATTR {
    add_tile_both_ways(tile, function, coefficients, totals, row_weights, source_sums);
  });
  for (std::size_t i = 0; i < job.rows.size(); ++i) sums[i] += totals[i];
}

template <class Apply>
HWY_NOINLINE void share_tile(const Tile<double>& tile, Apply apply, const Shares& shares,
                             double* HWY_RESTRICT totals) {
  constexpr Tag<double> tag;
  for (std::size_t i = 0; i < tile.rows; i += strip * lanes<double>) {
    for (std::size_t s = 0; s < tile.sources; ++s) {
      Vector<double> values[strip];
#pragma GCC unroll 8
      for (std::size_t v = 0; v < strip; ++v) {
        values[v] = apply(hn::Load(tag, &tile.t[s][i + v * lanes<double>]));
      }
      const std::size_t source = tile.first_source + s;
      for (std::size_t k = shares.starts[source]; k < shares.starts[source + 1]; ++k) {
        const auto coefficient = hn::Set(tag, shares.coefficients[k]);
        double* line = totals + shares.sums[k] * block<double> + i;
#pragma GCC unroll 8
        for (std::size_t v = 0; v < strip; ++v, line += lanes<double>) {
          hn::Store(hn::MulAdd(values[v], coefficient, hn::Load(tag, line)), tag, line);
        }
      }
    }
  }
}

void accumulate_shares(const Job<double>& job, const Shares& shares, double* totals) {
  for_each_tile(job, [&](const Tile<double>& tile, auto function)
                         HWY_ATTR { share_tile(tile, function, shares, totals); });
}

template <class Real, class Apply>
HWY_NOINLINE void store_tile(Tile<Real>& tile, Apply apply, Real* const* out, std::size_t first) {
  constexpr Tag<Real> tag;
  for (std::size_t s = 0; s < tile.sources; ++s) {
    Real* line = out[tile.first_source + s] + first;
    std::size_t i = 0;
    for (; i + lanes<Real> <= tile.rows; i += lanes<Real>) {
      hn::StoreU(apply(hn::Load(tag, &tile.t[s][i])), tag, line + i);
    }
    if (i == tile.rows) continue;
    hn::Store(apply(hn::Load(tag, &tile.t[s][i])), tag, &tile.t[s][i]);
    std::copy(&tile.t[s][i], &tile.t[s][tile.rows], line + i);
  }
}

template <class Real>
void fill(const Job<Real>& job, Real* const* out, std::size_t first) {
  for_each_tile(job, [&](Tile<Real>& tile, auto function)
                         HWY_ATTR { store_tile(tile, function, out, first); });
}

void accumulate_floats(const Job<float>& job, const float* coefficients, double* sums) {
  accumulate<float>(job, coefficients, sums);
}
void accumulate_doubles(const Job<double>& job, const double* coefficients, double* sums) {
  accumulate<double>(job, coefficients, sums);
}
void fill_floats(const Job<float>& job, float* const* out, std::size_t first) {
  fill<float>(job, out, first);
}
void fill_doubles(const Job<double>& job, double* const* out, std::size_t first) {
  fill<double>(job, out, first);
}

/// Adds the products of x with each source, or takes away its squared distances from them.
template <bool Differences>
void add_dense_terms(const Sources<double>& sources, std::span<const double> x, double* t) {
  const double* source = sources.values.get();
  for (std::size_t first = 0; first < sources.count; first += group) {
    double sums[group] = {};
    for (const double value : x) {
      for (std::size_t s = 0; s < group; ++s) {
        sums[s] += Differences ? (value - source[s]) * (source[s] - value) : value * source[s];
      }
      source += group;
    }
    for (std::size_t s = 0; s < group; ++s) t[first + s] += sums[s];
  }
}

double sum_for_row(const Recipe& recipe, const Sources<double>& sources, const double* coefficients,
                   RowView row) {
  constexpr Tag<double> tag;
  std::vector<double> x(recipe.columns);
  for (std::size_t j = 0; j < recipe.centre.size(); ++j) x[j] = -recipe.centre[j] * recipe.scale;
  double squares = 0;
  for (std::size_t cell = 0; cell < row.size(); ++cell) {
    const Index j = row.column(cell);
    const double centre = j < recipe.centre.size() ? recipe.centre[j] : 0;
    const double value = recipe.scale * (row.values[cell] - centre);
    if (j < x.size()) x[j] = value;
    if (j >= x.size()) squares += value * value;
  }
  if (recipe.layout != Layout::differences) {
    for (const double value : x) squares += value * value;
    squares /= 2;
  }

  std::vector<double> t(sources.bias.size() + lanes<double>);
  const double bias = recipe.function == Function::exp2 ? -squares : 0;
  for (std::size_t s = 0; s < sources.count; ++s) t[s] = sources.bias[s] + bias;
  if (recipe.layout == Layout::differences) {
    add_dense_terms<true>(sources, x, t.data());
  } else if (recipe.layout == Layout::products) {
    add_dense_terms<false>(sources, x, t.data());
  } else {
    for (std::size_t s = 0; s < sources.count; ++s) {
      double sum = 0;
      for (std::size_t cell = sources.starts[s]; cell < sources.starts[s + 1]; ++cell) {
        sum += sources.values.get()[cell] * x[sources.columns[cell]];
      }
      t[s] += sum;
    }
  }
  with_function<double>(recipe, [&](auto apply) HWY_ATTR {
    for (std::size_t s = 0; s < sources.count; s += lanes<double>) {
      hn::StoreU(apply(hn::LoadU(tag, &t[s])), tag, &t[s]);
    }
  });
  return vectors::dot(t.data(), coefficients, sources.count);
}

}  // namespace hullsvm::tiles::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
// NOLINTEND(*-avoid-c-arrays)

#if HWY_ONCE
namespace hullsvm::tiles {

HWY_EXPORT(accumulate_floats);
HWY_EXPORT(accumulate_doubles);
HWY_EXPORT(accumulate_both_ways);
HWY_EXPORT(accumulate_shares);
HWY_EXPORT(fill_floats);
HWY_EXPORT(fill_doubles);
HWY_EXPORT(sum_for_row);

void accumulate(const Job<float>& job, const float* coefficients, double* sums) {
  HWY_DYNAMIC_DISPATCH(accumulate_floats)(job, coefficients, sums);
}

void accumulate(const Job<double>& job, const double* coefficients, double* sums) {
  HWY_DYNAMIC_DISPATCH(accumulate_doubles)(job, coefficients, sums);
}

void accumulate_both_ways(const Job<double>& job, const double* coefficients, double* sums,
                          const double* row_weights, double* source_sums) {
  HWY_DYNAMIC_DISPATCH(accumulate_both_ways)(job, coefficients, sums, row_weights, source_sums);
}

void accumulate_shares(const Job<double>& job, const Shares& shares, double* totals) {
  HWY_DYNAMIC_DISPATCH(accumulate_shares)(job, shares, totals);
}

void fill(const Job<float>& job, float* const* out, std::size_t first) {
  HWY_DYNAMIC_DISPATCH(fill_floats)(job, out, first);
}

void fill(const Job<double>& job, double* const* out, std::size_t first) {
  HWY_DYNAMIC_DISPATCH(fill_doubles)(job, out, first);
}

double sum_for_row(const Recipe& recipe, const Sources<double>& sources, const double* coefficients,
                   RowView row) {
  return HWY_DYNAMIC_DISPATCH(sum_for_row)(recipe, sources, coefficients, row);
}

}  // namespace hullsvm::tiles
#endif
