#pragma once

// Kernel values in register tiles. A tile pairs a block of target rows, which lie along the
// vector lanes, with a few source rows. It first forms an argument t for each pair, then applies
// the kernel's function of t.

#include <memory>
#include <span>
#include <vector>

#include "hullsvm/matrix.hpp"

namespace hullsvm::tiles {

enum class Function { power, exp2, tanh };

enum class Layout {
  products,     ///< t = x.s + both rows' biases
  differences,  ///< t = -|x - s|^2, which does not cancel
  sparse,       ///< As products, over the sources' stored cells
};

/// Rows enter a tile as scale * (row - centre).
struct Recipe {
  Function function = Function::power;
  int degree = 1;
  Layout layout = Layout::products;
  std::size_t columns = 0;
  std::vector<double> centre;  ///< Dense layouts only.
  double scale = 1;
  double offset = 0;  ///< A source's bias, unless the function is exp2. Then it is -|row|^2 / 2.
};

/// Dense sources are interleaved in groups of this many, as the registers hold them.
inline constexpr std::size_t group = 6;

template <class Real>
struct Sources {
  std::size_t count = 0;
  std::shared_ptr<Real> values;
  std::vector<Real> bias;  ///< Padded to whole groups.
  std::vector<Index> columns;
  std::vector<std::size_t> starts;
};

/// The most target rows in one call below.
template <class Real>
inline constexpr std::size_t block = 512 / sizeof(Real);

template <class Real>
class Panel;

template <class Real>
struct Job {
  const Recipe& recipe;
  const Sources<Real>& sources;
  std::size_t source_count = 0;  ///< So many of the first sources take part.
  const Matrix& targets;
  std::span<const Index> rows;
  const Panel<Real>* panel = nullptr;  ///< Those rows, if they are loaded already.
};

/// sums[i] += the sum over the sources j of coefficients[j] K(rows[i], j)
void accumulate(const Job<float>& job, const float* coefficients, double* sums);
void accumulate(const Job<double>& job, const double* coefficients, double* sums);

/// As accumulate() on a full block of rows, and the other way round as well:
/// source_sums[j] += the sum over the rows i of row_weights[i] K(rows[i], j)
void accumulate_both_ways(const Job<double>& job, const double* coefficients, double* sums,
                          const double* row_weights, double* source_sums);

/// Each source's coefficients in several sums: those of source j are from starts[j] to starts[j +
/// 1].
struct Shares {
  std::vector<std::size_t> starts;
  std::vector<Index> sums;
  std::vector<double> coefficients;
};

/// As accumulate() for each of the sums, whose totals are lines of block<double> values.
void accumulate_shares(const Job<double>& job, const Shares& shares, double* totals);

/// out[j][first + i] = K(rows[i], j)
void fill(const Job<float>& job, float* const* out, std::size_t first);
void fill(const Job<double>& job, double* const* out, std::size_t first);

/// As accumulate(), for one row, with the sources along the lanes.
double sum_for_row(const Recipe& recipe, const Sources<double>& sources, const double* coefficients,
                   RowView row);

}  // namespace hullsvm::tiles
