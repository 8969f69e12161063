#include <boost/crc.hpp>

#include "format/json.hpp"
#include "hullsvm/files.hpp"
#include "hullsvm/model.hpp"
#include "support/limits.hpp"

namespace hullsvm {
namespace {

constexpr int version = 1;

/// Of the values rather than the text, so that a file may be indented afresh.
void add_to_checksum(const Json& json, boost::crc_32_type& crc) {
  if (json.is_number()) {
    std::uint64_t bits = 0;
    const double value = json.get<double>() + 0.0;
    std::memcpy(&bits, &value, sizeof bits);
    for (int shift = 0; shift < 64; shift += 8) {
      crc.process_byte(static_cast<unsigned char>(bits >> shift));
    }
  } else if (json.is_object()) {
    const std::map<std::string, const Json*> sorted = [&] {
      std::map<std::string, const Json*> items;
      for (const auto& item : json.items()) items[item.key()] = &item.value();
      return items;
    }();
    for (const auto& [key, value] : sorted) {
      if (key == "checksum") continue;
      crc.process_bytes(key.data(), key.size());
      add_to_checksum(*value, crc);
    }
  } else if (json.is_array()) {
    for (const Json& item : json) add_to_checksum(item, crc);
  } else {
    const std::string text = to_text(json);
    crc.process_bytes(text.data(), text.size());
  }
}

std::string checksum_of(const Json& json) {
  boost::crc_32_type crc;
  add_to_checksum(json, crc);
  return fmt::format("{:08x}", crc.checksum());
}

Json json_of(const Schema& schema) {
  Json json{{"features", schema.features}};
  if (!schema.feature_names.empty()) {
    json["feature_names"] = schema.feature_names;
    json["label_name"] = schema.label_name;
  }
  if (schema.table_width > 0) {
    json["feature_positions"] = schema.feature_positions;
    json["label_position"] = schema.label_position;
    json["table_width"] = schema.table_width;
  }
  if (schema.index_base) json["index_base"] = *schema.index_base;
  return json;
}

Schema schema_from(const Json& json) {
  Schema schema;
  schema.features = count_from(json.at("features"), limits::columns);
  schema.feature_names = json.value("feature_names", schema.feature_names);
  schema.label_name = json.value("label_name", "");
  schema.feature_positions = json.value("feature_positions", schema.feature_positions);
  schema.label_position = json.value("label_position", Index{0});
  schema.table_width = json.value("table_width", Index{0});
  if (json.contains("index_base")) schema.index_base = count_from(json.at("index_base"), 1);
  return schema;
}

Json json_of(const Matrix& matrix) {
  Json json{{"rows", matrix.rows()}, {"columns", matrix.columns()}};
  if (matrix.is_sparse()) {
    std::vector<std::size_t> starts(matrix.rows() + 1);
    for (std::size_t i = 0; i < starts.size(); ++i) starts[i] = matrix.first_cell(i);
    json["starts"] = starts;
    json["indices"] = Json::array_t(matrix.indices().begin(), matrix.indices().end());
  }
  json["values"] = Json::array_t(matrix.values().begin(), matrix.values().end());
  return json;
}

Matrix matrix_from(const Json& json) {
  const std::size_t columns = count_from(json.at("columns"), limits::columns);
  auto values = vector_from<double>(json.at("values"));
  if (!json.contains("starts")) {
    return Matrix::dense(count_from(json.at("rows"), limits::rows), columns, std::move(values));
  }
  return Matrix::sparse(columns, json.at("starts").get<std::vector<std::size_t>>(),
                        json.at("indices").get<std::vector<Index>>(), std::move(values));
}

Json function_of(const ModelParts& parts) {
  Json json{{"b", parts.b}};
  if (!is_linear(parts.kernel)) {
    json["coefficients"] = parts.coefficients;
    return json;
  }
  if (!parts.w_columns.empty()) json["columns"] = parts.w_columns;
  json["w"] = parts.w;
  if (parts.exact_plane) {
    json["exact"] = {{"w", hullsvm::json_of(parts.exact_plane->w)},
                     {"b", parts.exact_plane->b.str()}};
  }
  return json;
}

void read_function(const Json& json, ModelParts& parts) {
  parts.b = json.at("b").get<double>();
  if (!is_linear(parts.kernel)) {
    parts.coefficients = vector_from<double>(json.at("coefficients"));
    return;
  }
  parts.w_columns = json.value("columns", parts.w_columns);
  parts.w = vector_from<double>(json.at("w"));
  if (json.contains("exact")) {
    parts.exact_plane = {vector_from<Rational>(json.at("exact").at("w")),
                         scalar_from<Rational>(json.at("exact").at("b"))};
  }
}

}  // namespace

std::string serialize(const Model& model) {
  const ModelParts& parts = model.parts();
  if (std::holds_alternative<CustomKernel>(parts.kernel)) {
    fail("a custom kernel cannot be written to a file.");
  }
  Json json{{"format", "hullsvm model"},
            {"version", version},
            {"status", parts.stopped_early ? "stopped" : "optimal"},
            {"classes", parts.classes},
            {"kernel", hullsvm::json_of(parts.kernel)},
            {"schema", json_of(parts.schema)}};
  if (parts.scaling) {
    json["scaling"] = {{"low", parts.scaling->low},
                       {"high", parts.scaling->high},
                       {"centred", parts.scaling->centred}};
  }
  json["functions"].push_back(function_of(parts));
  if (!is_linear(parts.kernel)) json["support_rows"] = json_of(parts.support_rows);
  json["checksum"] = checksum_of(json);
  return to_text(json);
}

Model parse_model(std::string_view text, const std::string& name) {
  std::optional<Model> model;
  read_document(text, name, "model", version, [&](const Json& json) {
    if (json.at("checksum") != checksum_of(json)) fail("its contents do not match its checksum.");
    ModelParts parts;
    parts.stopped_early = json.at("status") == "stopped";
    parts.classes = json.at("classes").get<std::vector<std::string>>();
    parts.kernel = kernel_from(json.at("kernel"));
    parts.schema = schema_from(json.at("schema"));
    if (json.contains("scaling")) {
      const Json& scaling = json.at("scaling");
      parts.scaling = {vector_from<double>(scaling.at("low")),
                       vector_from<double>(scaling.at("high")), scaling.at("centred").get<bool>()};
    }
    read_function(json.at("functions").at(0), parts);
    if (!is_linear(parts.kernel)) parts.support_rows = matrix_from(json.at("support_rows"));
    model.emplace(std::move(parts));
  });
  return *model;
}

void save_model(const Model& model, const std::filesystem::path& path) {
  write_file(path, serialize(model));
}

Model load_model(const std::filesystem::path& path) {
  return parse_model(read_file(path), path.string());
}

}  // namespace hullsvm
