#include <zlib.h>

#include <bit>

#include "format/json.hpp"
#include "format/peer_models.hpp"
#include "hullsvm/files.hpp"
#include "hullsvm/names.hpp"
#include "support/limits.hpp"

namespace hullsvm {
namespace {

constexpr int version = 2;

/// Of the values rather than the text, so that a file may be indented afresh.
class Checksum {
 public:
  explicit Checksum(const Json& json) { add(json); }
  std::string text() const { return fmt::format("{:08x}", crc_); }

 private:
  static_assert(std::endian::native == std::endian::little, "Doubles enter lowest byte first.");

  void add(const void* bytes, std::size_t size) {
    crc_ = crc32_z(crc_, static_cast<const Bytef*>(bytes), size);
  }
  void add(std::vector<double> values) {
    for (double& value : values) value += 0.0;  // Text does not keep the sign of a zero.
    add(values.data(), values.size() * sizeof(double));
  }
  void add(const Json& json) {
    if (json.is_number()) {
      add(std::vector{json.get<double>()});
    } else if (json.is_binary()) {
      add(numbers_from(json));
    } else if (json.is_object()) {
      std::map<std::string, const Json*> sorted;
      for (const auto& item : json.items()) sorted[item.key()] = &item.value();
      sorted.erase("checksum");
      for (const auto& [key, value] : sorted) {
        add(key.data(), key.size());
        add(*value);
      }
    } else if (json.is_array()) {
      for (const Json& item : json) add(item);
    } else {
      const std::string text = to_text(json);
      add(text.data(), text.size());
    }
  }

  uLong crc_ = 0;
};

Json json_of(const Schema& schema) {
  Json json{{"features", schema.features}};
  if (!schema.feature_names.empty()) {
    json["feature_names"] = schema.feature_names;
    json["label_name"] = schema.label_name;
  }
  if (schema.table_width > 0) {
    json["feature_positions"] = json_of_counts<Index>(schema.feature_positions);
    if (schema.label_position) json["label_position"] = *schema.label_position;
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
  schema.feature_positions = counts_from<Index>(json, "feature_positions");
  const auto read = [&](const char* key, std::size_t largest, auto& target) {
    if (json.contains(key)) target = static_cast<Index>(count_from(json.at(key), largest));
  };
  read("label_position", limits::columns, schema.label_position);
  read("table_width", limits::columns, schema.table_width);
  read("index_base", 1, schema.index_base);
  return schema;
}

Json json_of(const Matrix& matrix) {
  Json json{{"rows", matrix.rows()}, {"columns", matrix.columns()}};
  if (matrix.is_sparse()) {
    std::vector<std::size_t> starts(matrix.rows() + 1);
    for (std::size_t i = 0; i < starts.size(); ++i) starts[i] = matrix.first_cell(i);
    json["starts"] = json_of_counts<std::size_t>(starts);
    json["indices"] = json_of_counts(matrix.indices());
  }
  json["values"] = hullsvm::json_of(matrix.values());
  return json;
}

Matrix matrix_from(const Json& json) {
  const std::size_t columns = count_from(json.at("columns"), limits::columns);
  auto values = numbers_from(json.at("values"));
  if (!json.contains("starts")) {
    return Matrix::dense(count_from(json.at("rows"), limits::rows), columns, std::move(values));
  }
  return Matrix::sparse(columns, counts_from<std::size_t>(json, "starts"),
                        counts_from<Index>(json, "indices"), std::move(values));
}

Json json_of(const DecisionFunction& f, const ModelParts& parts) {
  Json json{{"b", f.b}};
  if (f.calibration) {
    json["calibration"] = {{"slope", f.calibration->slope}, {"offset", f.calibration->offset}};
  }
  if (parts.support_rows) {
    if (f.rows != all_indices(f.rows.size())) json["rows"] = json_of_counts<Index>(f.rows);
    json["coefficients"] = hullsvm::json_of(f.coefficients);
    return json;
  }
  if (!f.w_columns.empty()) json["columns"] = json_of_counts<Index>(f.w_columns);
  json["w"] = hullsvm::json_of(f.w);
  if (f.exact_plane) {
    json["exact"] = {{"w", hullsvm::json_of(f.exact_plane->w)}, {"b", f.exact_plane->b.str()}};
  }
  return json;
}

DecisionFunction function_from(const Json& json) {
  DecisionFunction f;
  f.b = json.at("b").get<double>();
  if (json.contains("calibration")) {
    const Json& own = json.at("calibration");
    f.calibration = {own.at("slope").get<double>(), own.at("offset").get<double>()};
  }
  if (json.contains("coefficients")) {
    f.coefficients = numbers_from(json.at("coefficients"));
    f.rows = json.contains("rows") ? counts_from<Index>(json, "rows")
                                   : all_indices(f.coefficients.size());
    return f;
  }
  f.w_columns = counts_from<Index>(json, "columns");
  f.w = numbers_from(json.at("w"));
  if (json.contains("exact")) {
    f.exact_plane = {vector_from<Rational>(json.at("exact").at("w")),
                     scalar_from<Rational>(json.at("exact").at("b"))};
  }
  return f;
}

ModelParts parts_from(const Json& json) {
  [[maybe_unused]] const bool is_intact = json.at("checksum") == Checksum(json).text();
#ifndef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION  // No mutation would get past it.
  if (!is_intact) fail("its contents do not match its checksum.");
#endif
  ModelParts parts;
  parts.task = from_name<Task>(json.value("task", "classify"));
  parts.ties = from_name<Ties>(json.value("ties", "by_values"));
  parts.stopped_early = json.at("status") == "stopped";
  parts.classes = json.at("classes").get<std::vector<std::string>>();
  parts.kernel = kernel_from(json.at("kernel"));
  parts.schema = schema_from(json.at("schema"));
  if (json.contains("scaling")) {
    const Json& scaling = json.at("scaling");
    parts.scaling = {numbers_from(scaling.at("low")), numbers_from(scaling.at("high")),
                     scaling.at("centred").get<bool>()};
  }
  for (const Json& function : json.at("functions"))
    parts.functions.push_back(function_from(function));
  if (json.contains("support_rows")) parts.support_rows = matrix_from(json.at("support_rows"));
  return parts;
}

}  // namespace

std::string serialize(const Model& model) {
  const ModelParts& parts = model.parts();
  require_storable(parts.kernel);
  Json json{{"format", "hullsvm model"},
            {"version", version},
            {"status", parts.stopped_early ? "stopped" : "optimal"},
            {"task", name_of(parts.task)},
            {"classes", parts.classes},
            {"ties", name_of(parts.ties)},
            {"kernel", hullsvm::json_of(parts.kernel)},
            {"schema", json_of(parts.schema)}};
  if (parts.scaling) {
    json["scaling"] = {{"low", hullsvm::json_of(parts.scaling->low)},
                       {"high", hullsvm::json_of(parts.scaling->high)},
                       {"centred", parts.scaling->centred}};
  }
  for (const auto& function : parts.functions)
    json["functions"].push_back(json_of(function, parts));
  if (parts.support_rows) json["support_rows"] = json_of(*parts.support_rows);
  json["checksum"] = Checksum(json).text();
  return to_text(json);
}

Model parse_model(std::string_view text, const std::string& name) {
  text = without_byte_order_mark(text);
  if (text.starts_with("svm_type")) return read_peer_model(text, name, read_libsvm_model);
  if (text.starts_with("SVM-light")) return read_peer_model(text, name, read_svmlight_model);
  std::optional<Model> model;
  read_document(text, name, "model", version,
                [&](const Json& json) { model.emplace(parts_from(json)); });
  return *model;
}

Conversion convert(const Model& model, ModelFormat format) {
  if (format == ModelFormat::hullsvm) return {serialize(model), {}};
  return format == ModelFormat::libsvm ? write_libsvm_model(model.parts())
                                       : write_svmlight_model(model.parts());
}

void save_model(const Model& model, const std::filesystem::path& path) {
  write_file(path, serialize(model));
}

Model load_model(const std::filesystem::path& path) {
  return parse_model(read_file(path), path.string());
}

}  // namespace hullsvm
