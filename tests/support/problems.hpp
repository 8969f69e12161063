#pragma once

#include <cmath>
#include <random>
#include <vector>

#include "hullsvm/dataset.hpp"

// Seeded problems for tests and benchmarks.
namespace hullsvm::testing {

class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  int between(int low, int high) {
    return low + static_cast<int>(engine_() % static_cast<unsigned>(high - low + 1));
  }
  std::size_t count(int low, int high) { return static_cast<std::size_t>(between(low, high)); }
  double uniform() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }
  double normal() {
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(6.283185307179586 * uniform());
  }
  std::mt19937_64& engine() { return engine_; }

 private:
  std::mt19937_64 engine_;
};

/// Rows whose cells come from cell(label, column). The labels alternate between -1 and 1.
template <class Cell>
Dataset generate(std::size_t rows, std::size_t columns, const Cell& cell) {
  std::vector<double> values;
  std::vector<int> labels;
  for (std::size_t i = 0; i < rows; ++i) {
    labels.push_back(i % 2 == 0 ? -1 : 1);
    for (std::size_t j = 0; j < columns; ++j) values.push_back(cell(labels.back(), j));
  }
  return make_dataset(Matrix::dense(rows, columns, std::move(values)), labels);
}

/// A few points on a small grid, full of ties and repeats. The classes overlap, touch or are apart.
inline Dataset grid_problem(Random& random, int most_columns = 6, int most_rows = 14) {
  const std::size_t columns = random.count(1, most_columns);
  const int size = random.between(1, 3);
  const int shift = random.between(0, size + 1);
  const std::size_t shifted = random.count(1, 2);
  return generate(random.count(2, most_rows), columns, [&](int label, std::size_t column) {
    return random.between(0, size) + (label > 0 && column < shifted ? shift : 0);
  });
}

/// Two normal clouds whose centres are `distance` apart.
inline Dataset clouds(Random& random, std::size_t rows, std::size_t columns, double distance) {
  const double step = distance / 2 / std::sqrt(static_cast<double>(columns));
  return generate(rows, columns,
                  [&](int label, std::size_t) { return random.normal() + label * step; });
}

/// Rows with about `filled` cells each, whose columns depend a little on the class.
inline Dataset sparse_problem(Random& random, std::size_t rows, std::size_t columns,
                              double filled) {
  Dataset data = generate(rows, columns, [&](int label, std::size_t column) {
    const double lean = column % 2 == 0 ? 0.3 * label : -0.3 * label;
    return random.uniform() * static_cast<double>(columns) < filled * (1 + lean)
               ? 0.5 + random.uniform()
               : 0;
  });
  data.features = data.features.to_sparse();
  return data;
}

/// Normal clouds around points of a circle, labelled from 1.
inline Dataset ring_of_clouds(Random& random, std::size_t rows, int classes, double radius) {
  std::vector<std::vector<double>> points;
  std::vector<int> labels;
  for (std::size_t i = 0; i < rows; ++i) {
    labels.push_back(1 + static_cast<int>(i) % classes);
    const double angle = 6.283185307179586 * labels.back() / classes;
    points.push_back({radius * std::cos(angle) + random.normal(),
                      radius * std::sin(angle) + random.normal(), random.normal()});
  }
  return make_dataset(Matrix::from_rows(points), labels);
}

/// Targets that follow a wave in the first column and a slope in the last, with noise.
inline Dataset noisy_wave(Random& random, std::size_t rows, std::size_t columns) {
  Matrix x = clouds(random, rows, columns, 0).features;
  std::vector<double> targets;
  for (std::size_t i = 0; i < rows; ++i) {
    targets.push_back(std::sin(2 * x.row(i).at(0)) + x.row(i).at(columns - 1) / 2 +
                      random.normal() / 5);
  }
  return make_unlabelled_dataset(std::move(x), std::move(targets));
}

/// The same labels, with each cell replaced by change(value, column).
template <class Change>
Dataset transformed(Dataset data, const Change& change) {
  const Matrix x = data.features.to_dense();
  std::vector<double> values(x.values().begin(), x.values().end());
  for (std::size_t cell = 0; cell < values.size(); ++cell) {
    values[cell] = change(values[cell], cell % x.columns());
  }
  data.features = Matrix::dense(x.rows(), x.columns(), std::move(values));
  return data;
}

}  // namespace hullsvm::testing
