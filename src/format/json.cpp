#include "format/json.hpp"

#include "support/limits.hpp"
#include "support/overloaded.hpp"
#include "support/text.hpp"

namespace hullsvm {
namespace {

template <class Scalar>
constexpr std::array optional_parts{std::pair{"objective", &Solution<Scalar>::objective},
                                    std::pair{"dual_objective", &Solution<Scalar>::dual_objective},
                                    std::pair{"mu", &Solution<Scalar>::mu},
                                    std::pair{"nu", &Solution<Scalar>::nu},
                                    std::pair{"C", &Solution<Scalar>::c},
                                    std::pair{"epsilon", &Solution<Scalar>::epsilon}};

}  // namespace

std::size_t count_from(const Json& json, std::size_t largest) {
  if (!json.is_number_unsigned() || json.get<std::size_t>() > largest) {
    fail("{} is not a whole number from 0 to {}.", quote(to_text(json)), largest);
  }
  return json.get<std::size_t>();
}

Json json_of(const Kernel& kernel) {
  return std::visit(
      Overloaded{
          [](const Linear&) {
            return Json{{"type", "linear"}};
          },
          [](const Polynomial& k) {
            return Json{{"type", "poly"},
                        {"gamma", k.gamma.exact().str()},
                        {"coef0", k.coef0.exact().str()},
                        {"degree", k.degree}};
          },
          [](const Rbf& k) {
            return Json{{"type", "rbf"}, {"gamma", k.gamma->value()}};
          },
          [](const Sigmoid& k) {
            return Json{{"type", "sigmoid"}, {"gamma", json_of(k.gamma)}, {"coef0", k.coef0}};
          },
          [](const Precomputed&) {
            return Json{{"type", "precomputed"}};
          },
          [](const CustomKernel&) {
            return Json{{"type", "custom"}};
          }},
      kernel);
}

void require_storable(const Kernel& kernel) {
  if (std::holds_alternative<CustomKernel>(kernel))
    fail("a custom kernel cannot be written to a file.");
}

Kernel kernel_from(const Json& json) {
  const auto type = json.at("type").get<std::string>();
  if (type == "linear") return Linear{};
  if (type == "precomputed") return Precomputed{};
  const Json& gamma = json.at("gamma");
  if (!((gamma.is_string() ? to_double(scalar_from<Rational>(gamma)) : gamma.get<double>()) > 0)) {
    fail("gamma is not above 0.");
  }
  if (type == "rbf") return Rbf{gamma.get<double>()};
  if (type == "sigmoid") return Sigmoid{gamma.get<double>(), json.at("coef0").get<double>()};
  const auto degree = static_cast<int>(count_from(json.at("degree"), limits::degree));
  if (type != "poly" || degree == 0) fail("the kernel {} is not known.", quote(type));
  return Polynomial{scalar_from<Rational>(gamma), scalar_from<Rational>(json.at("coef0")), degree};
}

template <class Scalar>
void add_solution(Json& object, const Solution<Scalar>& solution,
                  const std::function<std::size_t(Index)>& row_number) {
  object["distance_squared"] = json_of(solution.distance_squared);
  if (!solution.columns.empty()) object["columns"] = json_of_counts<Index>(solution.columns);
  if (!solution.positive_point.empty() || !solution.w.empty()) {
    object["w"] = solution.b ? json_of(solution.w) : Json();
  }
  object["b"] = json_of(solution.b);
  if (!solution.positive_point.empty()) {
    object["nearest_points"] = {{"positive", json_of(solution.positive_point)},
                                {"negative", json_of(solution.negative_point)}};
  }
  Json support = Json::array();
  for (const auto& [row, weight, alpha] : solution.support) {
    Json& entry = support.emplace_back();
    entry["row"] = row_number(row);
    entry["weight"] = json_of(weight);
    if (solution.b) entry["alpha"] = json_of(alpha);
  }
  object["support"] = std::move(support);
  for (const auto& [key, part] : optional_parts<Scalar>) {
    if (solution.*part) object[key] = json_of(solution.*part);
  }
}

template <class Scalar>
Solution<Scalar> solution_from(const Json& object) {
  const auto has = [&](const char* key) {
    return object.contains(key) && !object.at(key).is_null();
  };
  Solution<Scalar> solution;
  solution.distance_squared = scalar_from<Scalar>(object.at("distance_squared"));
  solution.columns = counts_from<Index>(object, "columns");
  if (has("w")) solution.w = vector_from<Scalar>(object.at("w"));
  if (has("b")) solution.b = scalar_from<Scalar>(object.at("b"));
  if (has("nearest_points")) {
    solution.positive_point = vector_from<Scalar>(object.at("nearest_points").at("positive"));
    solution.negative_point = vector_from<Scalar>(object.at("nearest_points").at("negative"));
  }
  for (const Json& entry : object.at("support")) {
    solution.support.push_back(
        {static_cast<Index>(count_from(entry.at("row"), limits::rows)),
         scalar_from<Scalar>(entry.at("weight")),
         entry.contains("alpha") ? scalar_from<Scalar>(entry.at("alpha")) : Scalar(0)});
  }
  for (const auto& [key, part] : optional_parts<Scalar>) {
    if (has(key)) solution.*part = scalar_from<Scalar>(object.at(key));
  }
  return solution;
}

template void add_solution(Json&, const Solution<double>&,
                           const std::function<std::size_t(Index)>&);
template void add_solution(Json&, const Solution<Rational>&,
                           const std::function<std::size_t(Index)>&);
template Solution<double> solution_from(const Json&);
template Solution<Rational> solution_from(const Json&);

void read_document(std::string_view text, const std::string& name, std::string_view kind,
                   int newest_version, const std::function<void(const Json&)>& read) {
  const std::string format = fmt::format("hullsvm {}", kind);
  if (text.substr(0, 200).find(format) == std::string_view::npos &&
      (!trim(text).starts_with('{') || text.find(format) == std::string_view::npos)) {
    fail("{}: this is not a {}.", name, format);
  }
  int version = 0;
  try {
    const Json json = parse_json(text);
    version = static_cast<int>(count_from(json.at("version"), 1'000'000));
    if (json.at("format") != format || version == 0) fail("its format or version is wrong.");
    if (version <= newest_version) return read(json);
  } catch (const Json::parse_error&) {
    fail("{}: the {} is damaged: it is cut short, or is not JSON.", name, kind);
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    fail("{}: the {} is damaged: {}.", name, kind, what.substr(what.find(']') + 2));
  } catch (const Error& error) {
    fail("{}: the {} is damaged: {}", name, kind, error.what());
  }
  fail("{}: this {} has format version {}, and this hullsvm reads up to {}. Upgrade hullsvm.", name,
       kind, version, newest_version);
}

}  // namespace hullsvm
