#include "model/planes.hpp"

#include <algorithm>
#include <cmath>

#include "data/row_algebra.hpp"
#include "support/numeric.hpp"
#include "support/parallel.hpp"

namespace hullsvm {
namespace {

/// The columns that matter, if the model has too many to give each a line.
std::vector<Index> listed_columns(const ModelParts& parts) {
  std::vector<Index> columns;
  constexpr double small_table = 2e7;
  if (real(parts.schema.features) * real(parts.functions.size()) <= small_table) return columns;
  if (const auto& rows = parts.support_rows) {
    if (!rows->is_sparse()) return {};
    columns.assign(rows->indices().begin(), rows->indices().end());
  }
  for (const DecisionFunction& function : parts.functions) {
    if (function.w_columns.empty() && !function.w.empty()) return {};
    columns.insert(columns.end(), function.w_columns.begin(), function.w_columns.end());
  }
  columns.push_back(0);
  std::sort(columns.begin(), columns.end());
  columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
  return columns;
}

}  // namespace

Planes::Planes(const ModelParts& parts)
    : functions_(parts.functions),
      columns_(listed_columns(parts)),
      lines_(columns_.empty() ? parts.schema.features : columns_.size()) {
  require_dense_fits(functions_.size(), lines_);
  table_.resize(lines_ * functions_.size());
  const auto line_of = [&](Index j) { return columns_.empty() ? j : position_in(columns_, j); };
  // Each task builds a few planes by themselves, since the table's lines lie far apart.
  constexpr std::size_t run = 8;
  parallel_chunks(functions_.size(), run, [&](std::size_t begin, std::size_t end) {
    std::vector<double> planes((end - begin) * lines_);
    for (std::size_t k = begin; k < end; ++k) {
      const DecisionFunction& f = functions_[k];
      const auto add = [&](RowView row, double factor) {
        for (std::size_t cell = 0; cell < row.size(); ++cell) {
          planes[(k - begin) * lines_ + line_of(row.column(cell))] += factor * row.values[cell];
        }
      };
      add({f.w, f.w_columns.empty() ? nullptr : f.w_columns.data()}, 1);
      for (std::size_t i = 0; i < f.rows.size(); ++i) {
        add(parts.support_rows->row(f.rows[i]), f.coefficients[i]);
      }
    }
    for (std::size_t j = 0; j < lines_; ++j) {
      for (std::size_t k = begin; k < end; ++k) {
        table_[j * functions_.size() + k] = planes[(k - begin) * lines_ + j];
      }
    }
  });
  has_exact_planes_ = std::any_of(functions_.begin(), functions_.end(),
                                  [](const auto& f) { return f.exact_plane.has_value(); });
}

const double* Planes::line(Index column) const {
  const Index at = columns_.empty() ? column : position_in(columns_, column);
  const bool has_line = at < lines_ && (columns_.empty() || columns_[at] == column);
  return has_line ? &table_[at * functions_.size()] : nullptr;
}

void Planes::evaluate(RowView row, std::size_t position, const ExactCell& exact_cell,
                      double* out) const {
  const std::size_t count = functions_.size();
  for (std::size_t k = 0; k < count; ++k) out[k] = functions_[k].b;
  for (std::size_t cell = 0; cell < row.size(); ++cell) {
    const double* w = line(row.column(cell));
    if (w != nullptr) vectors::add_scaled(out, row.values[cell], w, count);
  }
  for (std::size_t k = 0; has_exact_planes_ && k < count; ++k) {
    const DecisionFunction& f = functions_[k];
    if (!f.exact_plane) continue;
    double size = std::abs(f.b);
    for (std::size_t cell = 0; cell < row.size(); ++cell) {
      const double* w = line(row.column(cell));
      size += w != nullptr ? std::abs(w[k] * row.values[cell]) : 0;
    }
    constexpr double wanted_digits = 1e9;
    if (std::abs(out[k]) > wanted_digits * epsilon * size) continue;
    Rational exact = f.exact_plane->b;
    for (std::size_t cell = 0; cell < row.size(); ++cell) {
      const Index column = row.column(cell);
      const Index j = f.w_columns.empty() ? column : position_in(f.w_columns, column);
      if (j >= f.w.size() || (!f.w_columns.empty() && f.w_columns[j] != column)) continue;
      exact += f.exact_plane->w[j] * exact_cell(position, cell);
    }
    out[k] = to_double(exact);
  }
}

void Planes::evaluate(const Matrix& rows, std::size_t begin, std::size_t end,
                      const ExactCell& exact_cell, double* out) const {
  const std::size_t count = functions_.size();
  const bool is_one_plain_plane =
      count == 1 && !has_exact_planes_ && columns_.empty() && rows.columns() <= lines_;
  parallel_chunks(end - begin, 1 + rows_per_task(rows) / count,
                  [&](std::size_t from, std::size_t to) {
                    if (is_one_plain_plane)
                      project_range(rows, table_, begin + from, begin + to, out + from);
                    for (std::size_t i = from; i < to; ++i) {
                      if (is_one_plain_plane) {
                        out[i] += functions_[0].b;
                      } else {
                        evaluate(rows.row(begin + i), begin + i, exact_cell, out + i * count);
                      }
                    }
                  });
}

}  // namespace hullsvm
