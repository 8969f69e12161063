#include "format/json.hpp"
#include "hullsvm/certificate.hpp"
#include "hullsvm/names.hpp"
#include "support/overloaded.hpp"

namespace hullsvm {
namespace {

constexpr int version = 2;

Json json_of(const ReadOptions& options) {
  Json json = Json::object();
  if (options.label) json["label"] = *options.label;
  if (!options.features.empty()) json["features"] = options.features;
  if (options.weight) json["weight"] = *options.weight;
  if (!options.classes.empty()) json["classes"] = options.classes;
  if (options.drop_missing) json["drop_missing"] = true;
  if (options.header) json["header"] = *options.header;
  if (options.delimiter) json["delimiter"] = std::string(1, *options.delimiter);
  if (options.decimal) json["decimal"] = std::string(1, *options.decimal);
  if (options.encoding) json["encoding"] = *options.encoding;
  if (options.as_doubles) json["as_doubles"] = true;
  if (options.beyond_doubles) json["beyond_doubles"] = true;
  return json;
}

ReadOptions read_options_from(const Json& json, Task task) {
  using Texts = std::vector<std::string>;
  const auto character = [&](const char* key) -> std::optional<char> {
    const auto text = optional_from<std::string>(json, key);
    return text && !text->empty() ? std::optional(text->front()) : std::nullopt;
  };
  return {.task = task,
          .label = optional_from<std::string>(json, "label"),
          .features = json.value("features", Texts()),
          .weight = optional_from<std::string>(json, "weight"),
          .classes = json.value("classes", Texts()),
          .drop_missing = json.value("drop_missing", false),
          .header = optional_from<bool>(json, "header"),
          .delimiter = character("delimiter"),
          .decimal = character("decimal"),
          .encoding = optional_from<std::string>(json, "encoding"),
          .as_doubles = json.value("as_doubles", false),
          .beyond_doubles = json.value("beyond_doubles", false)};
}

Json json_of(const TrainOptions& options) {
  Json json{{"task", name_of(options.task)}, {"kernel", hullsvm::json_of(options.kernel)}};
  if (options.tube.epsilon) json["epsilon"] = options.tube.epsilon->exact().str();
  if (options.tube.nu) json["tube_nu"] = options.tube.nu->exact().str();
  std::visit(Overloaded{[](const HardMargin&) {},
                        [&](const SoftMargin& m) {
                          json["C"] = m.c.exact().str();
                          json["loss"] = name_of(m.loss);
                        },
                        [&](const MuMargin& m) { json["mu"] = m.mu.exact().str(); },
                        [&](const NuMargin& m) { json["nu"] = m.nu.exact().str(); }},
             options.margin);
  json["offset"] = name_of(options.offset);
  json["scale"] = name_of(options.scale);
  if (options.class_weights.balanced) json["balanced"] = true;
  for (const auto& [label, weight] : options.class_weights.by_class) {
    json["class_weights"][label] = weight.exact().str();
  }
  if (options.tolerance) json["tolerance"] = *options.tolerance;
  return json;
}

TrainOptions definition_from(const Json& json) {
  const auto positive = [](const Json& value) {
    const auto exact = scalar_from<Rational>(value);
    if (!std::isnormal(to_double(exact)) || exact < 0) fail("a parameter is not above 0.");
    return Number(exact);
  };
  TrainOptions options;
  options.task = from_name<Task>(json.value("task", "classify"));
  options.kernel = kernel_from(json.at("kernel"));
  if (json.contains("epsilon")) options.tube.epsilon = scalar_from<Rational>(json.at("epsilon"));
  if (json.contains("tube_nu")) options.tube.nu = positive(json.at("tube_nu"));
  if (json.contains("C")) {
    options.margin =
        SoftMargin{positive(json.at("C")), from_name<Loss>(json.at("loss").get<std::string>())};
  }
  if (json.contains("mu")) options.margin = MuMargin{positive(json.at("mu"))};
  if (json.contains("nu")) options.margin = NuMargin{positive(json.at("nu"))};
  options.offset = from_name<Offset>(json.at("offset").get<std::string>());
  options.scale = from_name<Scale>(json.at("scale").get<std::string>());
  options.class_weights.balanced = json.value("balanced", false);
  const Json weights = json.value("class_weights", Json::object());
  for (const auto& item : weights.items()) {
    options.class_weights.by_class.emplace_back(item.key(), positive(item.value()));
  }
  options.tolerance = optional_from<double>(json, "tolerance");
  return options;
}

/// A pair's problem is that of the whole, so it is not written again.
void add_claim(Json& json, const Certificate& certificate) {
  json["classes"] = certificate.classes;
  json["status"] = name_of(certificate.status);
  for (const Certificate& pair : certificate.pairs) add_claim(json["pairs"].emplace_back(), pair);
  if (!certificate.pairs.empty()) return;
  std::visit([&](const auto& claim) { add_solution(json, claim, [](Index row) { return row; }); },
             certificate.claim);
}

Certificate certificate_from(const Json& json, const ReadOptions& read,
                             const TrainOptions& definition) {
  Certificate certificate{read,
                          definition,
                          json.at("classes").get<std::vector<std::string>>(),
                          from_name<Status>(json.at("status").get<std::string>()),
                          {}};
  if (certificate.status == Status::stopped) fail("it claims nothing.");
  if (certificate.classes.size() > 2) {
    for (const Json& pair : json.at("pairs")) {
      certificate.pairs.push_back(certificate_from(pair, {}, definition));
    }
  } else if (json.at("distance_squared").is_string()) {
    certificate.claim = solution_from<Rational>(json);
  } else {
    certificate.claim = solution_from<double>(json);
  }
  return certificate;
}

}  // namespace

Certificate certificate_of(const Dataset& data, const Fit& fit) {
  if (fit.status == Status::stopped) fail("a run that was stopped has no certificate.");
  if (fit.breaks_mercer) fail("a kernel that breaks Mercer's condition has no certificate.");
  Certificate certificate{data.read_options, fit.options, fit.classes, fit.status, fit.solution};
  if (fit.exact) certificate.claim = *fit.exact;
  for (const Fit& pair : fit.pairs) certificate.pairs.push_back(certificate_of(data, pair));
  // The verifier's own tolerance stands unless the user chose a looser one.
  if (fit.exact || fit.options.tolerance <= 1e-3) certificate.definition.tolerance.reset();
  std::visit(
      [&](auto& claim) {
        for (auto& support : claim.support) {
          support.row = static_cast<Index>(data.row_number(support.row));
        }
      },
      certificate.claim);
  return certificate;
}

std::string serialize(const Certificate& certificate) {
  require_storable(certificate.definition.kernel);
  Json json{{"format", "hullsvm certificate"},
            {"version", version},
            {"data", json_of(certificate.read_options)},
            {"problem", json_of(certificate.definition)}};
  add_claim(json, certificate);
  return to_text(json);
}

Certificate parse_certificate(std::string_view text, const std::string& name) {
  Certificate certificate;
  read_document(text, name, "certificate", version, [&](const Json& json) {
    const TrainOptions definition = definition_from(json.at("problem"));
    certificate =
        certificate_from(json, read_options_from(json.at("data"), definition.task), definition);
  });
  return certificate;
}

}  // namespace hullsvm
