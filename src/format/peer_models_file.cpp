#include "format/peer_models.hpp"

#include <fmt/compile.h>

#include <cmath>

#include "data/read/cell.hpp"
#include "data/scaling.hpp"
#include "support/fail.hpp"
#include "support/limits.hpp"
#include "support/overloaded.hpp"
#include "support/parallel.hpp"

namespace hullsvm {
namespace {

constexpr std::size_t lines_per_task = 64;

struct Lines {
  std::vector<double> coefficients, values;
  std::vector<Index> indices;
  std::vector<std::size_t> lengths;

  void add(std::string_view line, std::size_t width) {
    line = line.substr(0, line.find('#'));
    for (std::size_t k = 0; k < width; ++k) coefficients.push_back(peer_number(take_token(line)));
    lengths.push_back(0);
    for (auto word = take_token(line); !word.empty(); word = take_token(line), ++lengths.back()) {
      const std::size_t colon = word.find(':');
      if (colon == std::string_view::npos) fail("{} is not of the form index:value.", quote(word));
      indices.push_back(static_cast<Index>(peer_count(word.substr(0, colon), limits::columns - 1)));
      values.push_back(peer_number(word.substr(colon + 1)));
    }
  }
};

/// Columns that were stretched but not moved leave a linear model's rows to be stretched again.
std::string cells_of(RowView row, const ModelParts& parts) {
  fmt::memory_buffer text;
  for (std::size_t cell = 0; cell < row.size(); ++cell) {
    const Index column = row.column(cell);
    const double spread = parts.scaling ? column_scale(*parts.scaling, column).spread : 1;
    if (row.values[cell] == 0) continue;
    fmt::format_to(fmt::appender(text), FMT_COMPILE(" {}:{}"),
                   column + parts.schema.index_base.value_or(1), row.values[cell] / spread);
  }
  return fmt::to_string(text);
}

}  // namespace

Model read_peer_model(std::string_view text, const std::string& name,
                      ModelParts (*read)(std::string_view)) {
  try {
    // Without a checksum, this is all that shows whether the last number is whole.
    if (!text.ends_with('\n')) fail("its last line is cut short.");
    return Model(read(text));
  } catch (const Error& error) {
    fail("{}: the model is damaged: {}", name, error.what());
  }
}

double peer_number(std::string_view word) {
  double value = 0;
  if (word.starts_with('+')) word.remove_prefix(1);
  if (word.empty()) fail("a number is missing.");
  if (scan_decimal(word, '.', value) != word.size()) fail("{} is not a number.", quote(word));
  return value;
}

std::size_t peer_count(std::string_view word, std::size_t largest) {
  const double value = peer_number(word);
  if (value < 0 || value > real(largest) || value != std::floor(value)) {
    fail("{} is not a whole number from 0 to {}.", quote(word), largest);
  }
  return static_cast<std::size_t>(value);
}

Kernel PeerKernel::meaning() const {
  if (kind == 0) return Linear{};
  if (kind == 4) return Precomputed{};
  if (!(gamma > 0)) fail("gamma is not above 0.");
  if (kind == 2) return Rbf{gamma};
  if (kind == 3) return Sigmoid{gamma, coef0};
  if (degree == 0) fail("the degree is 0.");
  return Polynomial{gamma, coef0, static_cast<int>(degree)};
}

PeerKernel peer_kernel(const Kernel& kernel) {
  return std::visit(Overloaded{[](const Linear&) { return PeerKernel{}; },
                               [](const Polynomial& k) {
                                 return PeerKernel{1, static_cast<std::size_t>(k.degree),
                                                   k.gamma.value(), k.coef0.value()};
                               },
                               [](const Rbf& k) {
                                 return PeerKernel{2, 1, k.gamma->value()};
                               },
                               [](const Sigmoid& k) {
                                 return PeerKernel{3, 1, *k.gamma, k.coef0};
                               },
                               [](const Precomputed&) { return PeerKernel{4}; },
                               [](const CustomKernel&) -> PeerKernel {
                                 fail("other tools have no custom kernel.");
                               }},
                    kernel);
}

std::vector<double> read_support_lines(std::string_view text, std::size_t count, std::size_t width,
                                       ModelParts& parts) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    if (const auto line = trim(take_line(text)); !line.empty()) lines.push_back(line);
  }
  if (lines.size() != count)
    fail("it has {} support rows, but should have {}.", lines.size(), count);
  std::vector<Lines> batches(chunk_count(count, lines_per_task) + 1);
  parallel_chunks(count, lines_per_task, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) batches[begin / lines_per_task].add(lines[i], width);
  });
  const auto all = [&](auto member) {
    std::vector<std::decay_t<decltype(batches[0].*member)>> pieces;
    pieces.reserve(batches.size());
    for (Lines& batch : batches) pieces.push_back(std::move(batch.*member));
    return joined(std::move(pieces));
  };
  std::vector<Index> indices = all(&Lines::indices);
  const Index base = std::count(indices.begin(), indices.end(), 0) > 0 ? 0 : 1;
  parts.schema = {.features = 1,
                  .feature_names = {},
                  .label_name = {},
                  .feature_positions = {},
                  .label_position = {},
                  .table_width = 0,
                  .index_base = base};
  for (Index& index : indices) {
    index -= base;
    parts.schema.features = std::max<std::size_t>(parts.schema.features, index + 1);
  }
  if (std::holds_alternative<Precomputed>(parts.kernel)) {
    parts.support_rows = Matrix::dense(count, 1, all(&Lines::values));
  } else {
    std::vector<std::size_t> starts{0};
    for (const std::size_t length : all(&Lines::lengths)) starts.push_back(starts.back() + length);
    parts.support_rows = Matrix::sparse(parts.schema.features, std::move(starts),
                                        std::move(indices), all(&Lines::values));
  }
  return all(&Lines::coefficients);
}

std::vector<SupportLine> support_lines(const ModelParts& parts, std::string_view tool) {
  if (parts.scaling && (parts.scaling->centred || !is_linear(parts.kernel))) {
    fail(
        "{}'s format has no place for this model's scaling. Scale the data beforehand, and train "
        "without --scale.",
        tool);
  }
  const auto& rows = parts.support_rows;
  std::vector<SupportLine> lines(rows ? rows->rows() : 0);
  parallel_chunks(lines.size(), lines_per_task, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      lines[i].cells =
          std::holds_alternative<Precomputed>(parts.kernel)
              ? fmt::format(" 0:{}", rows->row(i).at(0) + parts.schema.index_base.value_or(1))
              : cells_of(rows->row(i), parts);
    }
  });
  for (Index k = 0; k < parts.functions.size(); ++k) {
    const DecisionFunction& f = parts.functions[k];
    const RowView plane{f.w, f.w_columns.empty() ? nullptr : f.w_columns.data()};
    if (!rows) lines.push_back({cells_of(plane, parts), {{k, 1}}});
    for (std::size_t i = 0; i < f.rows.size(); ++i) {
      if (f.coefficients[i] != 0) lines[f.rows[i]].coefficients.push_back({k, f.coefficients[i]});
    }
  }
  std::erase_if(lines, [](const SupportLine& line) { return line.coefficients.empty(); });
  return lines;
}

std::vector<std::string> common_notes(const ModelParts& parts) {
  std::vector<std::string> notes;
  if (parts.stopped_early) notes.emplace_back("this model is from a run that stopped early.");
  if (parts.schema.table_width > 0) {
    notes.push_back(fmt::format("the features are numbered from 1, beginning with {}.",
                                quote(parts.schema.feature_name(0))));
  }
  return notes;
}

}  // namespace hullsvm
