#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "hullsvm/dataset.hpp"
#include "hullsvm/options.hpp"
#include "hullsvm/solution.hpp"
#include "support/fail.hpp"

// The JSON forms that reports, model files and certificates share.
namespace hullsvm {

using Json = nlohmann::ordered_json;

/// A double is a JSON number, and a fraction is a string such as "144/25".
inline Json json_of(double value) { return value == 0 ? 0.0 : value; }
inline Json json_of(const Rational& value) { return value.str(); }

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
  std::vector<Scalar> values;
  for (const Json& value : json.get_ref<const Json::array_t&>()) {
    values.push_back(scalar_from<Scalar>(value));
  }
  return values;
}

/// A whole number from 0 to `largest`.
std::size_t count_from(const Json& json, std::size_t largest);

template <class T>
std::optional<T> optional_from(const Json& object, const char* key) {
  return object.contains(key) ? std::optional(object.at(key).get<T>()) : std::nullopt;
}

Json json_of(const Kernel& kernel);
Kernel kernel_from(const Json& json);

/// Adds a solution's keys to an object. `row_number` names each support row.
template <class Scalar>
void add_solution(Json& object, const Solution<Scalar>& solution,
                  const std::function<std::size_t(Index)>& row_number);
template <class Scalar>
Solution<Scalar> solution_from(const Json& object);

/// One line of JSON. Bytes that are not UTF-8, as in a file's name, are replaced.
std::string to_text(const Json& json);

/// Parses a file of the given "format" and a known "version", and calls read(its JSON). Any fault
/// becomes an Error that names the file.
void read_document(std::string_view text, const std::string& name, std::string_view kind,
                   int newest_version, const std::function<void(const Json&)>& read);

}  // namespace hullsvm
