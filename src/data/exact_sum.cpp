#include "data/exact_sum.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "data/written.hpp"
#include "support/parallel.hpp"

namespace hullsvm {
namespace {

/// A sum of values of the form significand * base^exponent, and of any others.
class ColumnSum {
 public:
  void add(const Scientific& number, bool negative) {
    auto bucket = std::find_if(buckets_.begin(), buckets_.end(),
                               [&](const Bucket& b) { return b.exponent == number.exponent; });
    if (bucket == buckets_.end()) bucket = buckets_.insert(bucket, {number.exponent});
    const int sign = negative ? -1 : 1;
    bucket->low += sign * static_cast<std::int64_t>(number.significand & 0xFFFFFFFF);
    bucket->high += sign * static_cast<std::int64_t>(number.significand >> 32);
  }
  void add(const Rational& value) { others_ += value; }

  Rational total(int base) const {
    int least = 0;
    for (const Bucket& bucket : buckets_) least = std::min(least, bucket.exponent);
    Integer sum;
    for (const auto& [exponent, low, high] : buckets_) {
      sum += (Integer(high) * (std::int64_t{1} << 32) + low) *
             pow(Integer(base), static_cast<unsigned>(exponent - least));
    }
    return others_ + Rational(sum, pow(Integer(base), static_cast<unsigned>(-least)));
  }

 private:
  struct Bucket {
    int exponent = 0;
    std::int64_t low = 0;  // The significands' halves, which cannot overflow within the row limit.
    std::int64_t high = 0;
  };
  std::vector<Bucket> buckets_;
  Rational others_;
};

Scientific binary_form(double value) {
  constexpr int bits = std::numeric_limits<double>::digits;
  int exponent = 0;
  const double fraction = std::frexp(std::abs(value), &exponent);
  return {static_cast<std::uint64_t>(fraction * 0x1p53), exponent - bits};
}

std::map<Index, ColumnSum> sum_part(const Dataset& data, std::span<const Index> rows) {
  std::map<Index, ColumnSum> sums;
  for (const Index index : rows) {
    const RowView row = data.features.row(index);
    for (std::size_t cell = 0; cell < row.size(); ++cell) {
      const double value = row.values[cell];
      const std::size_t position = data.features.first_cell(index) + cell;
      ColumnSum& sum = sums[row.column(cell)];
      if (!data.written) {
        sum.add(binary_form(value), value < 0);
      } else if (const std::string* text = kept_text(data.written->texts, position)) {
        sum.add(Number::parse(*text).exact());
      } else {
        sum.add(decimal_form(value, kept_tail(*data.written, position)), value < 0);
      }
    }
  }
  return sums;
}

}  // namespace

Terms<Rational> exact_row_sum(const Dataset& data, std::span<const Index> rows) {
  const std::size_t chunk = std::max<std::size_t>(rows.size() / 4 + 1, 4096);
  std::vector<std::map<Index, ColumnSum>> parts(chunk_count(rows.size(), chunk));
  parallel_chunks(rows.size(), chunk, [&](std::size_t begin, std::size_t end) {
    parts[begin / chunk] = sum_part(data, rows.subspan(begin, end - begin));
  });
  std::map<Index, Rational> totals;
  for (const auto& part : parts) {
    for (const auto& [column, sum] : part) totals[column] += sum.total(data.written ? 10 : 2);
  }
  Terms<Rational> cells;
  for (auto& [column, total] : totals) cells.push_back({column, std::move(total)});
  return cells;
}

}  // namespace hullsvm
