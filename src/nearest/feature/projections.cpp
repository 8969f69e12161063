#include "nearest/feature/projections.hpp"

#include <algorithm>
#include <cmath>

#include "nearest/feature/trials.hpp"
#include "support/fail.hpp"
#include "support/parallel.hpp"

namespace hullsvm {
namespace {

constexpr double float_epsilon = std::numeric_limits<float>::epsilon();

/// LIBSVM's floats have such errors too. They move a decision value by a hundredth of the margin.
constexpr double tolerances_of_noise = 10;

Terms<double> by_row(const Variables& variables, Terms<double> by_position) {
  for (auto& term : by_position) term.index = variables.row[term.index];
  return by_position;
}

}  // namespace

Projections::Projections(const FeatureSpace& space, const Problem<double>& problem,
                         Variables variables, const Effort& effort)
    : space_(space),
      problem_(problem),
      all_(std::move(variables)),
      kernel_diagonal_(all_.size(), 1.0),
      accepted_noise_(
          effort.trials != nullptr ? tolerances_of_noise * effort.tolerance * problem.unit : -1),
      settled_weights_(all_.size()),
      settled_values_(all_.size()),
      is_precise_(all_.size()) {
  const bool is_rbf = std::holds_alternative<Rbf>(space.matrix().kernel());
  for (std::size_t i = 0; i < all_.size(); ++i) {
    if (!is_rbf) kernel_diagonal_[i] = std::abs(space(all_.row[i], all_.row[i]));
    constexpr double largest_entry = 1e140;
    if (!(kernel_diagonal_[i] <= largest_entry)) {
      fail(
          "the kernel's values are not finite or exceed {}. Scale the columns with --scale, or "
          "lower --degree or --gamma.",
          largest_entry);
    }
    largest_diagonal_ = std::max(largest_diagonal_, kernel_diagonal_[i]);
  }
  constexpr double float_range = 1e9;  // Its squares and their inverses are still normal floats.
  constexpr double worst_float_entry = 1e-3;
  uses_floats_ = largest_diagonal_ < float_range && largest_diagonal_ > 1 / float_range &&
                 space.matrix().error_growth() * float_epsilon < worst_float_entry;

  if (uses_floats_) open_cache(effort);
}

void Projections::open_cache(const Effort& effort) {
  if (effort.trials != nullptr) cache_ = effort.trials->cache;
  // A cache rules out shrinking, which saves more the more rows there are.
  constexpr std::size_t few_rows = 4000;
  const double worth_caching = all_.size() <= few_rows ? 30 : 200;
  if (cache_ || space_.matrix().cost() <= worth_caching) return;
  const std::size_t other_bytes = 256 * all_.size() + (8U << 20);
  cache_ = std::make_shared<RowCache>(
      space_, all_.row, effort.memory_bytes - std::min(effort.memory_bytes, other_bytes));
  constexpr std::size_t fewest_cached_rows = 1024;
  if (cache_->capacity() < std::min(all_.size(), fewest_cached_rows)) cache_.reset();
  if (effort.trials != nullptr) effort.trials->cache = cache_;
}

const Variables& Projections::all() {
  for (std::size_t k = 0; k < active_.size(); ++k) all_.weight[places_[k]] = active_.weight[k];
  return all_;
}

void Projections::use_doubles() {
  uses_floats_ = false;
  cache_.reset();
}

double Projections::noise(double rounding) const {
  double squares = 0;
  for (std::size_t i = 0; i < all_.size(); ++i) {
    squares += all_.weight[i] * all_.weight[i] * kernel_diagonal_[i];
  }
  return rounding * space_.matrix().error_growth() * std::sqrt(squares * largest_diagonal_);
}

double Projections::worst_noise() const {
  double sum = 0;
  for (std::size_t i = 0; i < all_.size(); ++i) {
    sum += std::abs(all_.weight[i]) * std::sqrt(kernel_diagonal_[i]);
  }
  return std::max(noise(epsilon), 4 * epsilon * sum * std::sqrt(largest_diagonal_));
}

template <class Real>
void Projections::fill_core_matrix(std::span<const Index> positions, Real* const* lines) const {
  std::vector<Index> rows;
  std::vector<Index> missing_rows;
  std::vector<Real*> missing_lines;
  for (std::size_t k = 0; k < positions.size(); ++k) {
    rows.push_back(active_.row[positions[k]]);
    if (cache_ && cache_->find(positions[k]) != nullptr) continue;
    missing_rows.push_back(rows.back());
    missing_lines.push_back(lines[k]);
  }
  space_.matrix().fill(space_.rows(), rows, missing_rows, missing_lines.data());
  parallel_chunks(cache_ ? positions.size() : 0, 64, [&](std::size_t begin, std::size_t end) {
    for (std::size_t k = begin; k < end; ++k) {
      const float* cached = cache_->find(positions[k]);
      for (std::size_t i = 0; cached != nullptr && i < positions.size(); ++i) {
        lines[k][i] = cached[positions[i]];
      }
    }
  });
}

template void Projections::fill_core_matrix(std::span<const Index>, float* const*) const;
template void Projections::fill_core_matrix(std::span<const Index>, double* const*) const;

double Projections::update(std::span<const Index> positions, std::span<const double> weights) {
  Terms<double> changes;
  double objective_change = 0;
  for (std::size_t k = 0; k < positions.size(); ++k) {
    const Index i = positions[k];
    if (weights[k] == active_.weight[i]) continue;
    changes.push_back({i, weights[k] - active_.weight[i]});
    objective_change += changes.back().value * active_.gradient(i, values_[i]) / 2;
    active_.weight[i] = weights[k];
  }
  if (cache_) {
    cache_->add_rows(changes, values_);
  } else if (uses_floats_) {
    KernelSum<float>(space_.matrix(), by_row(active_, changes))
        .add_to(space_.rows(), active_.row, values_.data());
  } else {
    KernelSum<double>(space_.matrix(), by_row(active_, changes))
        .add_to(space_.rows(), active_.row, values_.data());
  }
  for (const auto& [i, change] : changes) {
    objective_change += change * active_.gradient(i, values_[i]) / 2;
  }
  return objective_change;
}

void Projections::shrink_to(std::span<const Index> positions) {
  all();
  active_ = active_.select(positions);
  for (std::size_t k = 0; k < positions.size(); ++k) {
    places_[k] = places_[positions[k]];
    values_[k] = values_[positions[k]];
  }
  places_.resize(positions.size());
  values_.resize(positions.size());
}

template <class Real>
bool Projections::add_sum(const Terms<double>& terms, const std::vector<Index>& positions,
                          std::vector<double>& values, Monitor& monitor) const {
  if (terms.empty() || positions.empty()) return true;
  const KernelSum<Real> sum(space_.matrix(), terms);
  constexpr double cost_between_checks = 5e9;
  const double row_cost = space_.matrix().cost() * real(terms.size());
  const std::size_t slab =
      256 * (1 + static_cast<std::size_t>(cost_between_checks / (256 * row_cost)));
  for (std::size_t first = 0; first < positions.size(); first += slab) {
    if (first > 0 && monitor.must_hurry()) return false;
    const auto part = std::span(positions).subspan(first, std::min(slab, positions.size() - first));
    std::vector<Index> rows(part.size());
    for (std::size_t k = 0; k < part.size(); ++k) rows[k] = all_.row[part[k]];
    std::vector<double> added(part.size());
    sum.add_to(space_.rows(), rows, added.data());
    for (std::size_t k = 0; k < part.size(); ++k) values[part[k]] += added[k];
  }
  return true;
}

void Projections::settle(std::vector<double> values) {
  settled_weights_ = all_.weight;
  settled_values_ = values;
  active_ = all_;
  places_ = all_indices(all_.size());
  values_ = std::move(values);
}

bool Projections::refresh_in_floats(Monitor& monitor) {
  std::vector<double> values = settled_values_;
  std::vector<char> is_active(all_.size());
  for (std::size_t k = 0; k < active_.size(); ++k) {
    is_active[places_[k]] = 1;
    values[places_[k]] = values_[k];
  }
  std::vector<Index> behind = all_indices(all_.size());
  std::erase_if(behind, [&](Index i) { return is_active[i] != 0; });
  Terms<double> changes = changes_since_refresh();
  if (cache_ && behind.size() == all_.size() && changes.size() <= cache_->capacity()) {
    cache_->add_rows(changes, values);
  } else if (!add_sum<float>(by_row(all_, std::move(changes)), behind, values, monitor)) {
    return false;
  }
  std::fill(is_precise_.begin(), is_precise_.end(), 0);
  settle(std::move(values));
  return true;
}

Terms<double> Projections::changes_since_refresh() const {
  Terms<double> changes;
  for (Index i = 0; i < all_.size(); ++i) {
    const double change = all_.weight[i] - settled_weights_[i];
    if (change != 0) changes.push_back({i, change});
  }
  return changes;
}

std::optional<double> Projections::refresh(Monitor& monitor) {
  const Terms<double> support = all().terms();
  if (uses_floats_ && noise(float_epsilon) <= accepted_noise_) {
    return refresh_in_floats(monitor) ? std::optional(0.0) : std::nullopt;
  }
  Terms<double> changes = by_row(all_, changes_since_refresh());
  std::vector<double> values = settled_values_;
  if (support.size() <= changes.size()) {
    changes = support;
    std::fill(values.begin(), values.end(), 0.0);
  }

  // Precise rows follow the changes in double. Rough rows with weight start again in double. Other
  // rough rows follow in floats, unless they are active and have followed already.
  std::vector<char> is_precise = is_precise_;
  std::vector<char> is_active(all_.size());
  for (std::size_t k = 0; k < active_.size(); ++k) {
    is_active[places_[k]] = 1;
    if (is_precise[places_[k]] == 0) values[places_[k]] = values_[k];
  }
  std::vector<Index> precise;
  std::vector<Index> rough;
  std::vector<Index> promoted;
  const auto promote = [&](Index i) {
    promoted.push_back(i);
    is_precise[i] = 1;
    values[i] = 0;
  };
  for (Index i = 0; i < all_.size(); ++i) {
    if (is_precise[i] != 0) {
      precise.push_back(i);
    } else if (all_.weight[i] != 0 || !uses_floats_) {
      promote(i);
    } else if (is_active[i] == 0) {
      rough.push_back(i);
    }
  }
  constexpr double most_cost_unchecked = 4e10;
  const double pairs = real(support.size()) * real(support.size()) / 2;
  if (2 * promoted.size() > support.size() &&
      pairs * space_.matrix().cost() < most_cost_unchecked) {
    const std::vector<double> sums = space_.matrix().sums_among(space_.rows(), support);
    for (std::size_t i = 0, k = 0; i < all_.size(); ++i) {
      if (all_.weight[i] != 0) values[i] = sums[k++];
    }
    for (auto* rows : {&precise, &promoted}) {
      std::erase_if(*rows, [&](Index i) { return all_.weight[i] != 0; });
    }
  }
  if (!add_sum<double>(changes, precise, values, monitor) ||
      !add_sum<double>(support, promoted, values, monitor) ||
      !add_sum<float>(changes, rough, values, monitor)) {
    return std::nullopt;
  }
  double drift = 0;
  for (std::size_t k = 0; k < active_.size(); ++k) {
    drift = std::max(drift, std::abs(values[places_[k]] - values_[k]));
  }

  if (!support.empty() && active_.size() > 0) {
    const auto levels = assess(problem_, all_, values).levels;
    const double doubt = 8 * std::max(drift, noise(float_epsilon));
    promoted.clear();
    for (Index i = 0; i < all_.size(); ++i) {
      const double excess = all_.gradient(i, values[i]) - levels[all_.group[i]];
      if (is_precise[i] == 0 && std::abs(excess) <= doubt) promote(i);
    }
    if (!add_sum<double>(support, promoted, values, monitor)) return std::nullopt;
  }

  is_precise_ = std::move(is_precise);
  settle(std::move(values));
  return drift;
}

}  // namespace hullsvm
