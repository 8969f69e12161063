#include "kernel/kernel_matrix.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "data/row_algebra.hpp"
#include "support/large_block.hpp"
#include "support/overloaded.hpp"
#include "support/parallel.hpp"

namespace hullsvm {
namespace {

using tiles::Function;
using tiles::Layout;
using tiles::Recipe;

std::optional<Recipe> recipe_for(const Kernel& kernel) {
  Recipe recipe;
  if (const auto* polynomial = std::get_if<Polynomial>(&kernel)) {
    recipe.degree = polynomial->degree;
    recipe.scale = std::sqrt(polynomial->gamma.value());
    recipe.offset = polynomial->coef0.value();
  } else if (const auto* rbf = std::get_if<Rbf>(&kernel)) {
    recipe.function = Function::exp2;
    recipe.scale = std::sqrt(2 * std::numbers::log2e * rbf->gamma->value());
  } else if (const auto* sigmoid = std::get_if<Sigmoid>(&kernel)) {
    recipe.function = Function::tanh;
    recipe.scale = std::sqrt(*sigmoid->gamma);
    recipe.offset = sigmoid->coef0;
  } else if (!is_linear(kernel)) {
    return std::nullopt;
  }
  return recipe;
}

/// The largest |row - centre|^2. The centre is empty or has every column.
double largest_squared_radius(const Matrix& x, const std::vector<double>& centre) {
  const double own = x.is_sparse() ? squared_norm(centre) : 0;
  const auto squared_radius = [&](RowView row) {
    if (centre.empty()) return squared_norm(row.values);
    if (x.is_sparse()) return squared_norm(row.values) - 2 * dot(row, centre.data()) + own;
    return vectors::squared_distance(row.values.data(), centre.data(), row.size());
  };
  const std::size_t chunk = rows_per_task(x);
  std::vector<double> largest(chunk_count(x.rows(), chunk) + 1);
  parallel_chunks(x.rows(), chunk, [&](std::size_t begin, std::size_t end) {
    double found = 0;
    for (std::size_t i = begin; i < end; ++i) found = std::max(found, squared_radius(x.row(i)));
    largest[begin / chunk] = found;
  });
  return *std::max_element(largest.begin(), largest.end()) + epsilon * own;
}

}  // namespace

double evaluate(const Kernel& kernel, RowView row, RowView source) {
  return std::visit(
      Overloaded{
          [&](const Linear&) { return dot(row, source); },
          [&](const Polynomial& k) {
            return std::pow(k.gamma.value() * dot(row, source) + k.coef0.value(), k.degree);
          },
          [&](const Rbf& k) { return std::exp(-k.gamma->value() * squared_distance(row, source)); },
          [&](const Sigmoid& k) { return std::tanh(*k.gamma * dot(row, source) + k.coef0); },
          [&](const Precomputed&) { return row.at(static_cast<std::size_t>(source.values[0])); },
          [&](const CustomKernel& k) { return k.function(row, source); }},
      kernel);
}

KernelMatrix::KernelMatrix(Kernel kernel, const Matrix& sources)
    : kernel_(std::move(kernel)), sources_(sources), recipe_(recipe_for(kernel_)) {
  constexpr double cost_of_a_call = 1000;
  cost_ = cost_of_a_call;
  if (recipe_) choose_layout();
}

void KernelMatrix::choose_layout() {
  // A sparse cell takes a load for each product, where a dense tile shares its loads.
  constexpr double sparse_cell_cost = 3;
  constexpr double function_cost = 8;
  Recipe& recipe = *recipe_;
  recipe.columns = sources_.columns();
  const double columns = real(recipe.columns);
  const double filled = density(sources_) * columns;
  const bool sparse = sparse_cell_cost * filled < columns && columns > function_cost;
  const bool distances = recipe.function == Function::exp2;
  if (sparse) {
    recipe.layout = Layout::sparse;
  } else {
    recipe.centre = distances ? sample_centre(sources_) : std::vector<double>(recipe.columns);
  }
  const double cost = function_cost + (sparse ? sparse_cell_cost * filled : columns);
  const double terms = 1 + std::sqrt(sparse ? filled : columns) / 2;
  const double reach =
      recipe.scale * recipe.scale * largest_squared_radius(sources_, recipe.centre);
  if (!distances) {
    cost_ = cost;
    error_growth_ = terms * (recipe.function == Function::tanh ? 1 + reach : recipe.degree);
    return;
  }

  // |x|^2 + |s|^2 - 2 x.s cancels for rows far from the centre.
  constexpr double harmless_reach = 1e4;
  constexpr std::size_t few_columns = 12;  // Their subtractions cost next to nothing.
  if (sparse && reach > harmless_reach * harmless_reach) return recipe_.reset();
  cost_ = cost;
  error_growth_ = 1 + terms * reach / 2;
  if (!sparse && (reach > harmless_reach || recipe.columns <= few_columns)) {
    recipe.layout = Layout::differences;
    recipe.scale /= std::numbers::sqrt2;
    error_growth_ = 1 + std::sqrt(reach) / 2;
  }
}

template <class Real>
tiles::Sources<Real> KernelMatrix::pack(std::span<const Index> rows) const {
  using tiles::group;
  const Recipe& recipe = *recipe_;
  const bool sparse = recipe.layout == Layout::sparse;
  const bool has_norm = recipe.function == Function::exp2 && recipe.layout != Layout::differences;
  tiles::Sources<Real> packed;
  packed.count = rows.size();
  packed.bias.resize(chunk_count(rows.size(), group) * group);
  const auto set_bias = [&](std::size_t s, std::span<const double> cells) {
    const double squares = has_norm ? squared_norm(cells) : 0;
    packed.bias[s] = static_cast<Real>(recipe.offset - recipe.scale * recipe.scale * squares / 2);
  };

  if (sparse) {
    std::size_t cells = 0;
    for (const Index row : rows) cells += sources_.row(row).size();
    packed.values = large_block<Real>(cells);
    packed.starts.push_back(0);
    for (std::size_t s = 0; s < rows.size(); ++s) {
      const RowView row = sources_.row(rows[s]);
      for (std::size_t cell = 0; cell < row.size(); ++cell) {
        if (row.values[cell] == 0) continue;
        packed.values.get()[packed.columns.size()] =
            static_cast<Real>(recipe.scale * row.values[cell]);
        packed.columns.push_back(row.column(cell));
      }
      packed.starts.push_back(packed.columns.size());
      set_bias(s, row.values);
    }
    return packed;
  }

  packed.values = large_block<Real>(packed.bias.size() * recipe.columns);
  parallel_chunks(
      packed.bias.size(), group * (1 + 10'000 / recipe.columns),
      [&](std::size_t begin, std::size_t end) {
        std::vector<double> centred(recipe.columns);
        for (std::size_t s = begin; s < end; ++s) {  // The last row also fills the last group.
          subtract(sources_.row(rows[std::min(s, rows.size() - 1)]), recipe.centre, centred.data());
          Real* out = packed.values.get() + (s - s % group) * recipe.columns + s % group;
          for (std::size_t j = 0; j < recipe.columns; ++j) {
            out[j * group] = static_cast<Real>(recipe.scale * centred[j]);
          }
          set_bias(s, centred);
        }
      });
  return packed;
}

template <class Real, class Task>
void KernelMatrix::for_each_block(std::size_t rows, std::size_t sources, const Task& task) const {
  constexpr double cost_per_task = 4e6;
  constexpr std::size_t block = tiles::block<Real>;
  const auto blocks =
      static_cast<std::size_t>(cost_per_task / (cost_ * real(block * (sources + 16))));
  constexpr double worth_waking_a_thread = 2e7;
  const bool is_small = cost_ * real(rows * sources) < worth_waking_a_thread;
  parallel_chunks(rows, is_small ? rows + 1 : block * (1 + blocks),
                  [&](std::size_t begin, std::size_t end) {
                    for (; begin < end; begin += block) task(begin, std::min(end, begin + block));
                  });
}

std::size_t KernelMatrix::panel_bytes(std::size_t rows) const {
  constexpr std::size_t most_sparse_columns =
      1000;  // Wider panels load quicker than they are read.
  if (!recipe_ || (recipe_->layout == Layout::sparse && recipe_->columns > most_sparse_columns)) {
    return 0;
  }
  return rows * recipe_->columns * sizeof(float);
}

KernelMatrix::Panels KernelMatrix::load_panels(const Matrix& targets,
                                               std::span<const Index> rows) const {
  constexpr std::size_t block = tiles::block<float>;
  if (panel_bytes(rows.size()) == 0) return {};
  Panels panels(chunk_count(rows.size(), block));
  parallel_chunks(rows.size(), block, [&](std::size_t begin, std::size_t end) {
    panels[begin / block].load(*recipe_, targets, rows.subspan(begin, end - begin));
  });
  return panels;
}

void KernelMatrix::fill_symmetric(const Matrix& targets, std::span<const Index> rows,
                                  double* const* out) const {
  constexpr double cost_of_mirroring = 60;
  if (!recipe_ || cost_ < cost_of_mirroring) return fill(targets, rows, rows, out);
  const auto packed = pack<double>(rows);
  for_each_block<double>(rows.size(), rows.size(), [&](std::size_t begin, std::size_t end) {
    tiles::fill({*recipe_, packed, end, targets, rows.subspan(begin, end - begin)}, out, begin);
    for (std::size_t i = begin; i < end; ++i) {
      for (std::size_t j = 0; j < begin; ++j) out[i][j] = out[j][i];
    }
  });
}

std::vector<double> KernelMatrix::sums_among(const Matrix& targets,
                                             const Terms<double>& terms) const {
  constexpr std::size_t block = tiles::block<double>;
  const KernelSum<double> whole(*this, terms);
  const std::vector<Index>& rows = whole.rows_;
  const std::vector<double>& weights = whole.coefficients_;
  const std::size_t paired = recipe_ ? rows.size() - rows.size() % block : 0;

  // Each block meets the sources before it both ways, and itself one way. Tasks take the blocks in
  // turn, and keep their own sums so that the result does not depend on their timing.
  const std::size_t tasks = std::min<std::size_t>(paired / block, 16);
  std::vector<std::vector<double>> parts(tasks, std::vector<double>(rows.size()));
  parallel_for(tasks, [&](std::size_t task) {
    std::vector<double> backward(paired);
    for (std::size_t first = task * block; first < paired; first += tasks * block) {
      tiles::accumulate_both_ways(
          {*recipe_, whole.packed_, first + block, targets, std::span(rows).subspan(first, block)},
          weights.data(), &parts[task][first], &weights[first], backward.data());
      std::fill_n(&backward[first], block, 0.0);
    }
    vectors::add_scaled(parts[task].data(), 1, backward.data(), paired);
  });

  std::vector<double> sums(rows.size());
  for (const auto& part : parts) vectors::add_scaled(sums.data(), 1, part.data(), sums.size());
  Terms<double> rest;
  for (std::size_t k = paired; k < rows.size(); ++k) rest.push_back({rows[k], weights[k]});
  KernelSum<double>(*this, rest).add_to(targets, std::span(rows).first(paired), sums.data());
  whole.add_to(targets, std::span(rows).subspan(paired), sums.data() + paired);

  std::vector<double> in_order(terms.size());
  for (std::size_t k = 0; k < rows.size(); ++k) in_order[whole.order_[k]] = sums[k];
  return in_order;
}

template <class Real>
void KernelMatrix::fill(const Matrix& targets, std::span<const Index> rows,
                        std::span<const Index> sources, Real* const* out,
                        std::span<const tiles::Panel<Real>> panels) const {
  if (sources.empty()) return;
  const auto packed = recipe_ ? pack<Real>(sources) : tiles::Sources<Real>();
  for_each_block<Real>(rows.size(), sources.size(), [&](std::size_t begin, std::size_t end) {
    if (recipe_) {
      const auto* panel = panels.empty() ? nullptr : &panels[begin / tiles::block<Real>];
      return tiles::fill(
          {*recipe_, packed, packed.count, targets, rows.subspan(begin, end - begin), panel}, out,
          begin);
    }
    for (std::size_t j = 0; j < sources.size(); ++j) {
      for (std::size_t i = begin; i < end; ++i) {
        out[j][i] =
            static_cast<Real>(evaluate(kernel_, targets.row(rows[i]), sources_.row(sources[j])));
      }
    }
  });
}

template void KernelMatrix::fill(const Matrix&, std::span<const Index>, std::span<const Index>,
                                 float* const*, std::span<const tiles::Panel<float>>) const;
template void KernelMatrix::fill(const Matrix&, std::span<const Index>, std::span<const Index>,
                                 double* const*, std::span<const tiles::Panel<double>>) const;

template <class Real>
KernelSum<Real>::KernelSum(const KernelMatrix& matrix, const Terms<double>& terms)
    : matrix_(matrix), order_(all_indices(terms.size())) {
  if (matrix.recipe_ && matrix.recipe_->layout == Layout::sparse) {
    // Rows of one length in a run let the processor predict where each ends.
    const auto length = [&](Index k) { return matrix.sources_.row(terms[k].index).size(); };
    std::stable_sort(order_.begin(), order_.end(),
                     [&](Index a, Index b) { return length(a) < length(b); });
  }
  for (const Index k : order_) {
    rows_.push_back(terms[k].index);
    coefficients_.push_back(static_cast<Real>(terms[k].value));
  }
  if (matrix.recipe_) packed_ = matrix.pack<Real>(rows_);
}

template <class Real>
double KernelSum<Real>::sum_entries(RowView row) const {
  double sum = 0;
  for (std::size_t k = 0; k < rows_.size(); ++k) {
    sum += coefficients_[k] * evaluate(matrix_.kernel_, row, matrix_.sources_.row(rows_[k]));
  }
  return sum;
}

template <class Real>
void KernelSum<Real>::add_to(const Matrix& targets, std::span<const Index> rows,
                             double* sums) const {
  if (rows_.empty()) return;
  matrix_.for_each_block<Real>(rows.size(), rows_.size(), [&](std::size_t begin, std::size_t end) {
    if (matrix_.recipe_) {
      return tiles::accumulate(
          {*matrix_.recipe_, packed_, rows_.size(), targets, rows.subspan(begin, end - begin)},
          coefficients_.data(), sums + begin);
    }
    for (std::size_t i = begin; i < end; ++i) sums[i] += sum_entries(targets.row(rows[i]));
  });
}

template <class Real>
double KernelSum<Real>::at(RowView row) const {
  if constexpr (std::is_same_v<Real, double>) {
    if (matrix_.recipe_) {
      return tiles::sum_for_row(*matrix_.recipe_, packed_, coefficients_.data(), row);
    }
  }
  return sum_entries(row);
}

template class KernelSum<float>;
template class KernelSum<double>;

KernelSums::KernelSums(const KernelMatrix& matrix, std::span<const Terms<double>> functions)
    : matrix_(matrix), functions_(functions.size()) {
  std::vector<Terms<double>> by_source(matrix.sources_.rows());
  for (Index k = 0; k < functions.size(); ++k) {
    for (const auto& [source, value] : functions[k]) by_source[source].push_back({k, value});
  }
  shares_.starts.push_back(0);
  for (const Terms<double>& own : by_source) {
    for (const auto& [function, value] : own) {
      shares_.sums.push_back(function);
      shares_.coefficients.push_back(value);
    }
    shares_.starts.push_back(shares_.sums.size());
  }
  if (matrix.recipe_) packed_ = matrix.pack<double>(all_indices(by_source.size()));
}

void KernelSums::add_to(const Matrix& targets, std::span<const Index> rows, double* sums) const {
  constexpr std::size_t block = tiles::block<double>;
  const Matrix& sources = matrix_.sources_;
  matrix_.for_each_block<double>(
      rows.size(), sources.rows(), [&](std::size_t begin, std::size_t end) {
        const auto memory = large_block<double>(functions_ * block);
        double* totals = memory.get();
        std::fill_n(totals, functions_ * block, 0.0);
        if (matrix_.recipe_) {
          tiles::accumulate_shares({*matrix_.recipe_, packed_, sources.rows(), targets,
                                    rows.subspan(begin, end - begin)},
                                   shares_, totals);
        }
        for (std::size_t i = begin; i < end; ++i) {
          for (std::size_t j = 0; !matrix_.recipe_ && j < sources.rows(); ++j) {
            const double value = evaluate(matrix_.kernel_, targets.row(rows[i]), sources.row(j));
            for (std::size_t k = shares_.starts[j]; k < shares_.starts[j + 1]; ++k) {
              totals[shares_.sums[k] * block + i - begin] += shares_.coefficients[k] * value;
            }
          }
          for (std::size_t k = 0; k < functions_; ++k) {
            sums[i * functions_ + k] += totals[k * block + i - begin];
          }
        }
      });
}

}  // namespace hullsvm
