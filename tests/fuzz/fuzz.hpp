#pragma once

#include <cstdint>
#include <cstdlib>
#include <sstream>

#include "hullsvm/hullsvm.hpp"

namespace hullsvm::fuzz {

/// Gives the bytes to `read`. Any outcome but a result or an Error is a finding.
template <class Read>
int feed(const std::uint8_t* bytes, std::size_t size, const Read& read) {
  try {
    read(std::string(bytes, bytes + size));
  } catch (const Error& error) {
    if (*error.what() == '\0') std::abort();
  }
  return 0;
}

inline void require(bool holds) {
  if (!holds) std::abort();
}

/// The rows must be whole, and each double the one nearest its exact cell.
inline Dataset read_checked(const std::string& text, const ReadOptions& options) {
  std::istringstream stream(text);
  Dataset data = read_dataset(stream, "input", options);
  require(options.task != Task::classify || data.labels.size() == data.rows());
  require(options.task != Task::regress || data.targets.size() == data.rows());
  for (const Index label : data.labels) require(label < data.classes.size());
  for (std::size_t i = 0; i < data.rows(); ++i) {
    const RowView row = data.features.row(i);
    for (std::size_t k = 0; k < row.size(); ++k) {
      require(to_double(data.exact_cell(i, k)) == row.values[k]);
    }
  }
  return data;
}

}  // namespace hullsvm::fuzz
