#include <fmt/ranges.h>

#include "format/json.hpp"
#include "format/words.hpp"
#include "hullsvm/names.hpp"
#include "hullsvm/report.hpp"
#include "support/numerals.hpp"
#include "support/text.hpp"

namespace hullsvm {

std::string report_text(const Dataset& data, const MercerResult& result) {
  using Grounds = MercerResult::Grounds;
  const bool in_doubles = result.grounds == Grounds::floating_point;
  std::string text =
      fmt::format("{}\nThe matrix of the {} is {}positive semidefinite", describe(data),
                  describe(result.kernel), result.is_semidefinite ? "" : "not ");
  text += result.grounds == Grounds::theorem ? ", as this kernel's is on any rows.\n"
          : !in_doubles                      ? ", exactly.\n"
          : result.is_semidefinite           ? ", as far as doubles can tell.\n"
                                             : ", by more than rounding explains.\n";
  if (result.smallest_eigenvalue) {
    text += fmt::format("In doubles, its smallest eigenvalue is {:.3g}.\n",
                        *result.smallest_eigenvalue);
  }
  if (result.is_semidefinite) return text;
  Table table;
  table.add({"row", "v"});
  for (const auto& [row, value] : result.witness) {
    table.add({std::to_string(data.row_number(row)), value.str()});
  }
  return fmt::format(
      "{}\nThis vector v, which is 0 on the other rows, has v'Kv = {}:\n{}", text,
      in_doubles ? brief(to_double(result.quadratic_form)) : shown_both_ways(result.quadratic_form),
      table.text());
}

std::string report_json(const Dataset& data, const MercerResult& result) {
  const bool exact = result.grounds != MercerResult::Grounds::floating_point;
  Json json{{"positive_semidefinite", result.is_semidefinite},
            {"exact", exact},
            {"kernel", json_of(result.kernel)},
            {"smallest_eigenvalue", json_of(result.smallest_eigenvalue)}};
  for (const auto& [row, value] : result.witness) {
    json["witness"].push_back({{"row", data.row_number(row)}, {"value", value.str()}});
  }
  if (!result.is_semidefinite) {
    json["quadratic_form"] =
        exact ? json_of(result.quadratic_form) : json_of(to_double(result.quadratic_form));
  }
  return to_text(json);
}

}  // namespace hullsvm
