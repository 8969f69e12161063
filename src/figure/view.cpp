#include "figure/view.hpp"

#include <algorithm>
#include <numbers>

#include "data/row_algebra.hpp"
#include "data/scaling.hpp"
#include "support/fail.hpp"
#include "support/limits.hpp"
#include "support/numeric.hpp"

namespace hullsvm {
namespace {

using Vector = std::vector<double>;

double dot(const Vector& a, const Vector& b) { return vectors::dot(a.data(), b.data(), a.size()); }

/// Makes the vector a unit vector at right angles to `other`, if anything is left of it.
void orthonormalise(Vector& vector, const Vector& other) {
  if (!other.empty()) {
    vectors::add_scaled(vector.data(), -dot(vector, other), other.data(), other.size());
  }
  const double norm = std::sqrt(squared_norm(vector));
  for (double& value : vector) value = norm > 0 ? value / norm : 0;
}

Vector times(Vector vector, const Vector& units) {
  for (std::size_t j = 0; j < vector.size(); ++j) vector[j] *= units[j];
  return vector;
}

Vector over(Vector vector, const Vector& units) {
  for (std::size_t j = 0; j < vector.size(); ++j) vector[j] /= units[j];
  return vector;
}

/// By power iteration on a sample of the rows, in scaled units.
Vector widest_direction(const Matrix& x, const Vector& units, const Vector& other) {
  constexpr int rounds = 30;
  const std::size_t stride = 1 + x.rows() / 2000;
  const Vector centre = sample_centre(x);
  Vector direction(x.columns());
  for (std::size_t j = 0; j < direction.size(); ++j) direction[j] = 1.5 + std::sin(real(j));
  for (int round = 0; round < rounds; ++round) {
    orthonormalise(direction, other);
    const Vector reader = over(direction, units);
    const double middle = dot(reader, centre);
    Vector sum(x.columns());
    double total = 0;
    for (std::size_t i = 0; i < x.rows(); i += stride) {
      const double along = dot(x.row(i), reader.data()) - middle;
      add_scaled(sum.data(), along, x.row(i));
      total += along;
    }
    vectors::add_scaled(sum.data(), -total, centre.data(), sum.size());
    direction = over(std::move(sum), units);
  }
  orthonormalise(direction, other);
  return direction;
}

}  // namespace

Triple View::place(RowView row) const {
  Triple point = offset;
  for (std::size_t k = 0; k < 3; ++k) {
    if (!directions[k].empty()) point[k] += dot(row, directions[k].data());
  }
  return point;
}

Vector column_units(const Dataset& data, const std::optional<Scaling>& scaling) {
  if (data.features.columns() > limits::tabled_columns) {
    fail("{}: a figure takes up to {} columns.", data.name, limits::tabled_columns);
  }
  Vector units(data.features.columns(), 1.0);
  for (std::size_t j = 0; scaling && j < units.size(); ++j) {
    units[j] = column_scale(*scaling, j).spread;
  }
  return units;
}

View column_view(const Dataset& data, const Vector& units) {
  View view;
  view.setup.x.name = data.schema.feature_name(0);
  if (units.size() == 1) {
    view.directions[0] = {1};
    view.setup.y.has_ticks = false;
    view.setup.aspect.reset();
    view.setup.shape = 0.3;
  } else {
    view.directions = {Vector{1, 0}, {0, 1}, {}};
    view.setup.y.name = data.schema.feature_name(1);
    view.setup.aspect = units[1] / units[0];
  }
  return view;
}

View angled_view(const Dataset& data, const Vector& units, const Vector& w,
                 const FigureOptions& options) {
  constexpr double degree = std::numbers::pi / 180;
  double elevation = options.elevation.value_or(20) * degree;
  double azimuth = options.azimuth.value_or(-55) * degree;
  const auto toward_viewer = [](double around, double up) {
    return Vector{std::cos(up) * std::cos(around), std::cos(up) * std::sin(around), std::sin(up)};
  };
  if (!w.empty() && !options.azimuth) {
    // The view nearest the usual one that is a little off the plane.
    Vector normal = times(w, units);
    orthonormalise(normal, {});
    const double usual = azimuth;
    double least = infinity;
    for (int turn = -90; turn <= 90; turn += 2) {
      for (const int up : {20, 10, 32}) {
        const double tilt = options.elevation.value_or(up) * degree;
        const double cost =
            std::abs(std::abs(dot(normal, toward_viewer(usual + turn * degree, tilt))) - 0.14) +
            std::abs(turn) / 2000.0 + std::abs(up - 20) / 500.0;
        if (cost < least) {
          std::tie(least, azimuth, elevation) = std::tuple(cost, usual + turn * degree, tilt);
        }
      }
    }
  }
  View view;
  view.directions = {over({-std::sin(azimuth), std::cos(azimuth), 0}, units),
                     over(toward_viewer(azimuth, elevation + 90 * degree), units),
                     over(toward_viewer(azimuth, elevation), units)};
  const Vector centre = sample_centre(data.features);
  for (std::size_t k = 0; k < 3; ++k) view.offset[k] = -dot(view.directions[k], centre);
  view.setup.has_frame = false;
  view.setup.angles = {azimuth / degree, elevation / degree};
  return view;
}

View projected_view(const Dataset& data, const Vector& units, const Vector& w, double b) {
  Vector across = w.empty() ? widest_direction(data.features, units, {}) : times(w, units);
  const double norm = std::sqrt(squared_norm(across));
  orthonormalise(across, {});
  View view;
  view.directions = {
      over(across, units), over(widest_direction(data.features, units, across), units), {}};
  const Vector centre = sample_centre(data.features);
  view.offset = {w.empty() ? -dot(view.directions[0], centre) : b / norm,
                 -dot(view.directions[1], centre), 0};
  view.setup.x.name = w.empty() ? "direction of most spread" : "distance from the plane, along w";
  view.setup.y.name = w.empty() ? "next direction" : "widest direction across w";
  return view;
}

}  // namespace hullsvm
