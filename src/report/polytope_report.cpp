#include <fmt/ranges.h>

#include "format/json.hpp"
#include "format/words.hpp"
#include "hullsvm/names.hpp"
#include "hullsvm/report.hpp"
#include "support/numerals.hpp"
#include "support/text.hpp"

namespace hullsvm {
namespace {

std::string polytope_text(const std::string& name, const Polytope& polytope) {
  Table table;
  table.add({"vertex", "point"});
  for (std::size_t k = 0; k < polytope.vertices.size(); ++k) {
    table.add({std::to_string(k + 1), shown(std::span(polytope.vertices[k]))});
  }
  std::string text = fmt::format(
      "\n{}: {}\n{}", printable(name),
      describe_shape(polytope.dimension, polytope.vertices.size(), polytope.facets.size()),
      table.text());
  if (polytope.dimension < 3) return text;
  text += "  Faces, by vertex:";
  for (std::vector<Index> facet : polytope.facets) {
    for (Index& vertex : facet) ++vertex;
    text += fmt::format(" {}", fmt::join(facet, "-"));
  }
  return text + '\n';
}

Json json_of(const Polytope& polytope) {
  Json json{
      {"dimension", polytope.dimension}, {"vertices", Json::array()}, {"facets", polytope.facets}};
  for (const auto& vertex : polytope.vertices) {
    json["vertices"].push_back({{"point", hullsvm::json_of(vertex)}});
  }
  return json;
}

}  // namespace

std::string report_text(const Dataset& data, const Polytopes& polytopes) {
  std::string text = describe(data);
  if (polytopes.mu) text += fmt::format("Hulls reduced to mu = {}.\n", short_form(*polytopes.mu));
  for (std::size_t label = 0; label < polytopes.hulls.size(); ++label) {
    text += polytope_text("Class " + data.classes[label], polytopes.hulls[label]);
  }
  if (!polytopes.difference) return text;
  return text + polytope_text(fmt::format("Minkowski difference, {} minus {}", data.classes[1],
                                          data.classes[0]),
                              *polytopes.difference);
}

std::string report_json(const Dataset& data, const Polytopes& polytopes) {
  Json json{{"classes", data.classes}};
  if (polytopes.mu) json["mu"] = polytopes.mu->exact().str();
  for (std::size_t label = 0; label < polytopes.hulls.size(); ++label) {
    Json entry{{"class", data.classes[label]}};
    entry.update(json_of(polytopes.hulls[label]));
    json["hulls"].push_back(std::move(entry));
  }
  if (polytopes.difference) json["minkowski_difference"] = json_of(*polytopes.difference);
  return to_text(json);
}

}  // namespace hullsvm
