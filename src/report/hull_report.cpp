#include <fmt/ranges.h>

#include "format/json.hpp"
#include "format/words.hpp"
#include "hullsvm/report.hpp"
#include "support/text.hpp"

namespace hullsvm {
namespace {

std::vector<double> coordinates(const Dataset& data, Index row, std::size_t most) {
  std::vector<double> point(std::min(most, data.features.columns()));
  for (std::size_t j = 0; j < point.size(); ++j) point[j] = data.features.row(row).at(j);
  return point;
}

}  // namespace

std::string report_text(const Dataset& data, const std::vector<Hull>& hulls) {
  constexpr std::size_t most_shown = 12;
  std::string text = describe(data);
  for (std::size_t label = 0; label < hulls.size(); ++label) {
    const Hull& hull = hulls[label];
    text += fmt::format("\nClass {}: ", printable(data.classes[label]));
    text += describe_shape(hull.dimension, hull.vertices.size(), hull.facets.size());
    Table table;
    const bool shows_points = data.features.columns() <= most_shown;
    table.add({"row", shows_points ? "point" : ""});
    for (const Index row : hull.vertices) {
      const auto point = coordinates(data, row, most_shown);
      table.add({std::to_string(data.row_number(row)),
                 shows_points ? fmt::format("({})", fmt::join(point, ", ")) : ""});
    }
    text += '\n' + table.text();
    if (hull.facets.empty()) continue;
    text += hull.dimension == 3 ? "  Faces, by row:" : "  Edges, by row:";
    for (const auto& facet : hull.facets) {
      text += fmt::format(" {}", fmt::join(row_numbers(data, facet), "-"));
    }
    text += '\n';
  }
  return text;
}

std::string report_json(const Dataset& data, const std::vector<Hull>& hulls) {
  constexpr std::size_t most_columns = 1000;
  Json json{{"classes", data.classes}, {"hulls", Json::array()}};
  for (std::size_t label = 0; label < hulls.size(); ++label) {
    const Hull& hull = hulls[label];
    Json entry{{"class", data.classes[label]}, {"vertices", Json::array()}};
    for (const Index row : hull.vertices) {
      Json& vertex = entry["vertices"].emplace_back(Json{{"row", data.row_number(row)}});
      if (data.features.columns() <= most_columns) {
        vertex["point"] = coordinates(data, row, most_columns);
      }
    }
    if (hull.dimension) {
      entry["dimension"] = *hull.dimension;
      entry["facets"] = Json::array();
      for (const auto& facet : hull.facets) entry["facets"].push_back(row_numbers(data, facet));
    }
    json["hulls"].push_back(std::move(entry));
  }
  return to_text(json);
}

}  // namespace hullsvm
