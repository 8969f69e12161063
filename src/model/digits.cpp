#include "model/digits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exact/finish.hpp"
#include "model/classifier.hpp"
#include "model/translate.hpp"

namespace hullsvm {
namespace {

bool agree_to_digits(const Solution<Rational>& a, const Solution<Rational>& b, std::size_t digits) {
  const Integer factor = pow(Integer(10), static_cast<unsigned>(digits + 2));
  const auto near = [&](const Rational& x, const Rational& y) {
    return abs(x - y) * factor <= abs(x);
  };
  return near(a.distance_squared, b.distance_squared) && near(*a.b, *b.b) &&
         std::equal(a.support.begin(), a.support.end(), b.support.begin(), b.support.end(),
                    [&](const auto& x, const auto& y) {
                      return x.row == y.row && near(x.alpha, y.alpha);
                    });
}

}  // namespace

std::optional<Answer> finish_to_digits(const TrainingSet& set, const TrainOptions& options,
                                       const Problem<double>& rounded, const Outcome& outcome,
                                       Monitor& monitor) {
  constexpr int most_runs = 5;
  const Problem<Rational> problem = translate<Rational>(set, options.margin, options.tube);
  Terms<double> start = outcome.pair.weights;
  std::optional<Solution<Rational>> before;
  auto bits = static_cast<unsigned>(128 + 6 * *options.digits);
  for (int run = 0; run < most_runs; ++run, bits += 2 * (bits / 4)) {
    auto found =
        finish_to_bits(set, std::get<Rbf>(options.kernel), problem, rounded, start, monitor, bits);
    if (monitor.stop_reason()) return std::nullopt;
    if (!found || (problem.is_plain_pair() && found->pair.norm_squared <= 0)) continue;
    auto& weights = found->pair.weights;
    const Rational speck(Integer(1), Integer(1) << (2 * bits / 3));
    std::erase_if(weights, [&](const auto& term) { return abs(term.value) < speck; });
    start.clear();
    for (const auto& [row, weight] : weights) start.push_back({row, to_double(weight)});
    Answer answer = answer_from(set, options, problem, std::move(found->pair));
    answer.many_digits = std::exchange(answer.exact, std::nullopt);
    if (abs(*answer.many_digits->b) < speck) answer.many_digits->b = 0;
    if (before && agree_to_digits(*before, *answer.many_digits, *options.digits)) {
      answer.method = fmt::format("{}, finished with {} bits", outcome.method, bits);
      return answer;
    }
    before = answer.many_digits;
  }
  return std::nullopt;
}

}  // namespace hullsvm
