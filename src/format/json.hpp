#pragma once

#include <cmath>
#include <optional>
#include <string>

#include "format/json_text.hpp"
#include "hullsvm/dataset.hpp"
#include "hullsvm/options.hpp"
#include "hullsvm/solution.hpp"
#include "support/fail.hpp"

// The JSON forms that reports, model files and certificates share.
namespace hullsvm {

/// A double is a JSON number, and a fraction is a string such as "144/25".
inline Json json_of(double value) { return value == 0 ? 0.0 : value; }
inline Json json_of(const Rational& value) { return value.str(); }

inline Json json_of(const std::vector<double>& values) { return json_of(std::span(values)); }

template <class Scalar>
Json json_of(const std::vector<Scalar>& values) {
  Json array = Json::array();
  for (const Scalar& value : values) array.push_back(json_of(value));
  return array;
}

template <class Scalar>
Json json_of(const std::optional<Scalar>& value) {
  return value ? json_of(*value) : Json();
}

template <class Scalar>
Scalar scalar_from(const Json& json) {
  if constexpr (std::is_same_v<Scalar, Rational>) {
    return Number::parse(json.get_ref<const std::string&>()).exact();
  } else {
    return json.get<double>();
  }
}

template <class Scalar>
std::vector<Scalar> vector_from(const Json& json) {
  if constexpr (std::is_same_v<Scalar, double>) return numbers_from(json);
  std::vector<Scalar> values;
  for (const Json& value : json.get_ref<const Json::array_t&>()) {
    values.push_back(scalar_from<Scalar>(value));
  }
  return values;
}

/// A whole number from 0 to `largest`.
std::size_t count_from(const Json& json, std::size_t largest);

template <class Count>
Json json_of_counts(std::span<const Count> counts) {
  constexpr std::size_t few = 1000;
  if (counts.size() < few) return Json::array_t(counts.begin(), counts.end());
  return json_of(std::vector<double>(counts.begin(), counts.end()));
}

/// Empty if the object has no such key.
template <class Count>
std::vector<Count> counts_from(const Json& object, const char* key) {
  const auto values = object.contains(key) ? numbers_from(object.at(key)) : std::vector<double>();
  const double largest = std::min(static_cast<double>(std::numeric_limits<Count>::max()), 1e15);
  for (const double value : values) {
    if (value < 0 || value > largest || value != std::floor(value))
      fail("{} is not a position.", value);
  }
  return {values.begin(), values.end()};
}

template <class T>
std::optional<T> optional_from(const Json& object, const char* key) {
  return object.contains(key) ? std::optional(object.at(key).get<T>()) : std::nullopt;
}

Json json_of(const Kernel& kernel);
Kernel kernel_from(const Json& json);
/// Throws Error for a CustomKernel.
void require_storable(const Kernel& kernel);

/// Adds a solution's keys to an object. `row_number` names each support row.
template <class Scalar>
void add_solution(Json& object, const Solution<Scalar>& solution,
                  const std::function<std::size_t(Index)>& row_number);
template <class Scalar>
Solution<Scalar> solution_from(const Json& object);

/// Parses a file of the given "format" and a known "version", and calls read(its JSON). Any fault
/// becomes an Error that names the file.
void read_document(std::string_view text, const std::string& name, std::string_view kind,
                   int newest_version, const std::function<void(const Json&)>& read);

}  // namespace hullsvm
