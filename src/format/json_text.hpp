#pragma once

#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <vector>

// JSON to text and back. A model has millions of numbers, and a JSON value for each would take
// longer than training, so a long array of numbers is held as one block of doubles.
namespace hullsvm {

using Json = nlohmann::ordered_json;

/// An array of numbers.
Json json_of(std::span<const double> values);
/// The numbers of an array, however it is held. Throws for anything else.
std::vector<double> numbers_from(const Json& json);

/// One line of JSON. Bytes that are not UTF-8, as in a file's name, are replaced.
std::string to_text(const Json& json);
/// Throws Error past the limit on nesting, and else as Json::parse().
Json parse_json(std::string_view text);

}  // namespace hullsvm
