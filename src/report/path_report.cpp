#include <fmt/ranges.h>

#include "format/json.hpp"
#include "format/words.hpp"
#include "hullsvm/names.hpp"
#include "hullsvm/report.hpp"
#include "support/numerals.hpp"
#include "support/text.hpp"

namespace hullsvm {
namespace {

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

}  // namespace hullsvm
