#include "nearest/linear/core_set.hpp"

#include <algorithm>
#include <cmath>

#include "data/row_algebra.hpp"
#include "nearest/float_face.hpp"
#include "nearest/linear/scan.hpp"
#include "support/parallel.hpp"

namespace hullsvm {
namespace {

/// The face in input space: an explicit z, and an orthonormal basis of the members, so that the
/// condition of the columns is never squared. Rows are centred as they enter the core set.
class CoreSetFace final : public FloatFace {
 public:
  CoreSetFace(const Matrix& x, std::span<const double> magnitudes, const Problem<double>& problem,
              const Terms<double>& start)
      : FloatFace({}, problem.groups()),
        x_(x),
        magnitudes_(magnitudes),
        problem_(problem),
        columns_(x.columns()),
        centre_(problem.one_class ? std::vector<double>(columns_) : sample_centre(x)),
        reach_(columns_),
        z_(columns_),
        freedom_(problem.signs) {
    const double wanted = real(columns_) * std::sqrt(real(x.rows())) / 2;
    constexpr double most_cells = 2e6;
    batch_ = static_cast<std::size_t>(std::clamp(wanted, 16.0, 64 + most_cells / real(columns_)));
    const std::size_t expected = std::min(x.rows(), 2 * batch_ + 4);
    mutable_variables().reserve(expected);
    core_.reserve(expected * columns_);
    projections_.reserve(expected);
    shortlist_.reserve(expected);
    place_weights(start);
    fill_core_set(start.empty());
    lift_ = std::sqrt(squared_norm(reach_));
    if (lift_ == 0) lift_ = 1;
  }

  /// Whether z is no larger than the rounding in the sum that makes it.
  bool is_unresolved() const {
    const double resolution = 4 * epsilon * lift_ * problem_.mass.value_or(0);
    return problem_.is_plain_pair() && squared_norm(z_) <= resolution * resolution;
  }

  Outcome outcome(std::span<const double> rounding, bool finished) {
    Outcome outcome;
    Assessment assessment;
    double shift = vectors::dot(z_.data(), centre_.data(), columns_);
    if (finished && !problem_.caps) {  // The scan found no violator outside the core set.
      assessment = assess(problem_, variables(), core_projections());
      outcome.pair = pair_of(variables(), assessment);
    } else {
      Variables all(problem_, {});
      for (Index i = 0; i < all.size(); ++i) {
        if (freedom_[i] == -problem_.signs[i]) all.weight[i] = all.lower[i] + all.upper[i];
      }
      for (Index k = 0; k < variables().size(); ++k) all.weight[variables().row[k]] = weight(k);
      outcome.projections.resize(x_.rows());
      project(x_, z_, outcome.projections);
      assessment = assess(problem_, all, outcome.projections);
      outcome.pair = pair_of(all, assessment);
      shift = 0;
    }

    NearestPair<double>& pair = outcome.pair;
    double error = 2 * scan_noise();
    for (std::size_t j = 0; j < columns_; ++j) error += std::abs(z_[j]) * rounding[j];
    double mass = 0;
    for (const auto& term : pair.weights) mass += std::abs(term.value);
    pair.gap = assessment.gap + mass * error + drift_gap(pair.weights, mass);
    for (double& level : pair.levels) level += shift;
    pair.middle += shift;
    pair.norm_squared = squared_norm(z_);
    pair.z = z_;
    return outcome;
  }

 private:
  const double* core_row(Index k) const { return &core_[k * columns_]; }

  std::vector<double> sum_of(const Terms<double>& weights) const {
    std::vector<double> sum(columns_);
    std::vector<double> row(columns_);
    for (const auto& [index, value] : weights) {
      subtract(x_.row(index), centre_, row.data());
      vectors::add_scaled(sum.data(), value, row.data(), columns_);
    }
    return sum;
  }

  /// What the difference between z and the sum of its terms adds to the duality gap.
  double drift_gap(const Terms<double>& weights, double mass) const {
    std::vector<double> drift = sum_of(weights);
    vectors::add_scaled(drift.data(), -1, z_.data(), columns_);
    const double size = std::sqrt(squared_norm(drift)) + epsilon * lift_ * mass;
    return size * size;
  }

  void add_to_core_set(Index row, double value) {
    mutable_variables().append(problem_, row, value);
    freedom_[row] = 0;
    core_.resize(core_.size() + columns_);
    double* centred = &core_[core_.size() - columns_];
    subtract(x_.row(row), centre_, centred);
    for (std::size_t j = 0; j < columns_; ++j) {
      reach_[j] = std::max(reach_[j], std::abs(centred[j]));
    }
  }

  void add_to_core_set(Index row) {
    const bool capped = freedom_[row] == -problem_.signs[row];
    add_to_core_set(row, capped ? problem_.signs[row] * (*problem_.caps)[row] : 0);
  }

  void place_weights(const Terms<double>& start) {
    z_ = sum_of(start);
    for (const auto& [row, value] : start) {
      if (problem_.caps && std::abs(value) >= (*problem_.caps)[row]) {
        freedom_[row] = static_cast<Sign>(-problem_.signs[row]);
      } else {
        add_to_core_set(row, value);
      }
    }
  }

  /// Makes sure of a row of each class. From a cold start these take the mass, and a sample of
  /// the rows joins them.
  void fill_core_set(bool cold) {
    for (const Sign sign : {Sign{-1}, Sign{1}}) {
      const auto first = std::find(problem_.signs.begin(), problem_.signs.end(), sign);
      if (first == problem_.signs.end()) continue;
      const auto row = static_cast<Index>(first - problem_.signs.begin());
      if (cold && problem_.mass) {
        add_to_core_set(row, sign * *problem_.mass);
        on_change(static_cast<Index>(variables().size() - 1), sign * *problem_.mass);
      } else if (freedom_[row] != 0) {
        add_to_core_set(row);
      }
    }
    const std::size_t stride = (x_.rows() / (cold ? batch_ : 16)) | 1;
    for (std::size_t row = 0; row < x_.rows(); row += stride) {
      if (freedom_[row] != 0) add_to_core_set(static_cast<Index>(row));
    }
  }

  Column decompose(Index row) override {
    const std::size_t height = columns_ + 2;
    std::vector<double>& rest = candidate_;
    rest.assign(core_row(row), core_row(row) + columns_);
    rest.resize(height);
    rest[columns_ + variables().group[row]] = lift_;
    const double length = std::sqrt(squared_norm(rest));

    Column column;
    column.coordinates.reserve(members().size() + 1);
    column.coordinates.resize(members().size());
    for (int pass = 0; pass < 2; ++pass) {  // Gram-Schmidt twice is orthogonal to rounding.
      for (std::size_t k = 0; k < members().size(); ++k) {
        const double part = vectors::dot(&basis_[k * height], rest.data(), height);
        vectors::add_scaled(rest.data(), -part, &basis_[k * height], height);
        column.coordinates[k] += part;
      }
    }
    column.remainder = std::sqrt(squared_norm(rest));
    column.resolution = 16 * epsilon * length * std::sqrt(real(members().size() + 1));
    return column;
  }

  void extend_basis() override {
    const double length = std::sqrt(squared_norm(candidate_));
    for (const double value : candidate_) basis_.push_back(value / length);
  }

  void rotate_basis(std::size_t first, double cosine, double sine) override {
    const std::size_t height = columns_ + 2;
    vectors::rotate(&basis_[first * height], &basis_[(first + 1) * height], cosine, sine, height);
  }

  void shrink_basis(std::size_t /*released_position*/) override {
    basis_.resize(basis_.size() - (columns_ + 2));
  }

  double projection(Index row) override { return vectors::dot(core_row(row), z_.data(), columns_); }

  void on_advance(std::span<const double> coordinates, double step) override {
    for (std::size_t k = 0; k < coordinates.size(); ++k) {
      vectors::add_scaled(z_.data(), step * coordinates[k], &basis_[k * (columns_ + 2)], columns_);
    }
  }

  void on_change(Index row, double change) override {
    vectors::add_scaled(z_.data(), change, core_row(row), columns_);
  }

  double noise_for(std::span<const double> sizes) const {
    double sum = largest_slope_;
    for (std::size_t j = 0; j < columns_; ++j) sum += std::abs(z_[j]) * sizes[j];
    return (4 + std::sqrt(real(columns_))) * epsilon * sum;
  }
  double noise() override { return noise_for(reach_); }
  double scan_noise() const { return noise_for(magnitudes_); }

  const std::vector<double>& core_projections() {
    projections_.resize(variables().size());
    vectors::project(core_.data(), variables().size(), z_, projections_.data());
    return projections_;
  }

  /// Looks in a shortlist, then in the core set, then in all rows.
  std::optional<Index> find_violator(double threshold) override {
    if (is_unresolved()) return std::nullopt;
    for (Violation& entry : shortlist_) entry.size = violation(entry.row, projection(entry.row));
    std::erase_if(shortlist_, [&](const Violation& entry) { return entry.size <= threshold; });
    while (shortlist_.empty()) {
      const std::vector<double>& projections = core_projections();
      for (Index k = 0; k < projections.size(); ++k) {
        const double size = violation(k, projections[k]);
        if (size > threshold) shortlist_.push_back({k, size});
      }
      keep_largest(shortlist_, 16 + columns_);
      if (shortlist_.empty() && !scan_all_rows(threshold)) return std::nullopt;
    }
    return std::min_element(shortlist_.begin(), shortlist_.end(), is_larger)->row;
  }

  static bool is_larger(const Violation& a, const Violation& b) {
    return a.size != b.size ? a.size > b.size : a.row < b.row;
  }

  static void keep_largest(std::vector<Violation>& violations, std::size_t count) {
    if (violations.size() <= count) return;
    std::nth_element(violations.begin(), violations.begin() + static_cast<std::ptrdiff_t>(count),
                     violations.end(), is_larger);
    violations.resize(count);
  }

  /// Adds the worst violators to the core set; false if there are none.
  bool scan_all_rows(double threshold) {
    if (variables().size() == x_.rows()) return false;
    const std::size_t chunk = rows_per_task(x_);
    std::vector<std::vector<Violation>> found(chunk_count(x_.rows(), chunk));
    const double floor = std::max(threshold, scan_noise());
    parallel_chunks(x_.rows(), chunk, [&](std::size_t begin, std::size_t end) {
      found[begin / chunk] = scan(begin, end, floor);
    });
    std::vector<Violation> worst = joined(std::move(found));
    keep_largest(worst, batch_);
    for (const Violation& entry : worst) add_to_core_set(entry.row);
    return !worst.empty();
  }

  std::vector<Violation> scan(std::size_t begin, std::size_t end, double floor) const {
    const double shift = vectors::dot(z_.data(), centre_.data(), columns_);
    const std::array level{levels()[0] + shift, levels()[problem_.groups() - 1] + shift};
    std::vector<Violation> found;
    found.reserve(32);
    const auto project = [&](std::size_t first, std::size_t last, double* out) {
      project_range(x_, z_, first, last, out);
    };
    scan_for_violators(project, problem_, freedom_, level, begin, end, floor,
                       [&](Index row, double size) {
                         found.push_back({row, size});
                         if (found.size() < 2 * batch_) return;
                         keep_largest(found, batch_);
                         floor = std::max_element(found.begin(), found.end(), is_larger)->size;
                       });
    return found;
  }

  const Matrix& x_;
  std::span<const double> magnitudes_;
  const Problem<double>& problem_;
  std::size_t columns_;
  double largest_slope_ = problem_.linear.largest_size();
  std::size_t batch_ = 0;
  std::vector<double> centre_;
  std::vector<double> reach_;  // Each column's largest centred value in the core set.
  double lift_ = 0;
  std::vector<double> z_;
  std::vector<Sign> freedom_;  // The way each row's signed weight can move; 0 in the core set.
  std::vector<double> core_, projections_;
  std::vector<Violation> shortlist_;
  std::vector<double> basis_, candidate_;
};

}  // namespace

bool core_set_fits(const Matrix& x) {
  constexpr double most_cells = 1e7;
  return real(std::min(x.rows(), x.columns())) * real(x.columns()) <= most_cells;
}

Outcome solve_on_core_set(const Matrix& x, std::span<const double> magnitudes,
                          std::span<const double> rounding, const Problem<double>& problem,
                          const Terms<double>& start, Monitor& monitor) {
  CoreSetFace face(x, magnitudes, problem, start);
  const bool finished = face.solve(monitor);
  Outcome outcome = face.outcome(rounding, finished);
  outcome.method = "Wolfe's method on a core set";
  if (!finished) {
    outcome.stop = monitor.stop_reason();
  } else if (face.is_unresolved()) {
    outcome.stop = StopReason::unresolved;
  }
  return outcome;
}

}  // namespace hullsvm
