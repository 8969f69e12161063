// Reports on polytopes, paths and kernel matrices.

#include <fmt/format.h>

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

std::string changes_text(const Dataset& data, const Breakpoint& point) {
  std::string text;
  for (const auto& [name, rows] : {std::pair{"in", &point.enter},
                                   {"out", &point.leave},
                                   {"at cap", &point.capped},
                                   {"off cap", &point.uncapped}}) {
    if (rows->empty()) continue;
    text += fmt::format("{}{}: {}", text.empty() ? "" : "; ", name, list_rows(data, *rows));
  }
  return text;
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

std::string report_text(const Dataset& data, const MuPath& path) {
  Table table;
  table.add({"mu", "nu", "C", "distance^2", "rows that change as mu grows"});
  for (const Breakpoint& point : path.breakpoints) {
    table.add({shown(point.mu), brief(point.nu), point.c ? brief(*point.c) : "",
               brief(point.distance_squared), changes_text(data, point)});
  }
  std::string text =
      fmt::format("{}\n{}. Between them, p - q is linear in mu.\n{}\n", describe(data),
                  count_of(path.breakpoints.size(), "breakpoint"), table.text());
  if (path.stop_reason) {
    return text + describe(*path.stop_reason) + ": the path goes on from here.\n";
  }
  if (!path.first_contact) {
    return text + "The hulls never meet. The last line is the hard margin.\n";
  }
  return text +
         describe(Contact{*path.first_contact, path.breakpoints.back().nu,
                          path.breakpoints.front().nu}) +
         '\n';
}

std::string report_json(const Dataset& data, const MuPath& path) {
  Json json{{"status", path.stop_reason ? "stopped" : "complete"},
            {"classes", path.classes},
            {"first_contact", json_of(path.first_contact)}};
  Json points = Json::array();
  for (const Breakpoint& point : path.breakpoints) {
    Json& entry = points.emplace_back(Json{{"mu", json_of(point.mu)},
                                           {"nu", json_of(point.nu)},
                                           {"C", json_of(point.c)},
                                           {"distance_squared", json_of(point.distance_squared)}});
    if (!point.z.empty()) entry["z"] = json_of(point.z);
    entry["enter"] = row_numbers(data, point.enter);
    entry["leave"] = row_numbers(data, point.leave);
    entry["capped"] = row_numbers(data, point.capped);
    entry["uncapped"] = row_numbers(data, point.uncapped);
  }
  json["breakpoints"] = std::move(points);
  return to_text(json);
}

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
