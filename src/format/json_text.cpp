#include "format/json_text.hpp"

#include <fast_float/fast_float.h>
#include <fmt/compile.h>

#include <cstring>

#include "support/fail.hpp"
#include "support/limits.hpp"
#include "support/parallel.hpp"

namespace hullsvm {
namespace {

constexpr std::size_t long_array = 256;
constexpr std::size_t numbers_per_task = 1 << 14;
/// Stands for a long array while the rest of a text is parsed.
constexpr const char* placeholder = "#array";

bool has_block(const Json& json) {
  return json.is_binary() ||
         (json.is_structured() && std::any_of(json.begin(), json.end(), has_block));
}

void append_numbers(std::span<const double> values, std::string& text) {
  std::vector<std::string> parts(chunk_count(values.size(), numbers_per_task));
  parallel_chunks(values.size(), numbers_per_task, [&](std::size_t begin, std::size_t end) {
    fmt::memory_buffer part;
    for (const double value : values.subspan(begin, end - begin)) {
      if (value == 0 || !std::isfinite(value)) {
        part.append(std::string_view(value == 0 ? "0" : "null"));
      } else {
        fmt::format_to(fmt::appender(part), FMT_COMPILE("{}"), value);
      }
      part.push_back(',');
    }
    parts[begin / numbers_per_task] = fmt::to_string(part);
  });
  for (const std::string& part : parts) text += part;
}

void append_text(const Json& json, std::string& text) {
  if (!has_block(json)) {
    text += json.dump(-1, ' ', false, Json::error_handler_t::replace);
    return;
  }
  text += json.is_object() ? '{' : '[';
  if (json.is_binary()) append_numbers(numbers_from(json), text);
  for (auto item = json.begin(); !json.is_binary() && item != json.end(); ++item) {
    if (json.is_object()) text += Json(item.key()).dump() + ':';
    append_text(*item, text);
    text += ',';
  }
  text.back() = json.is_object() ? '}' : ']';
}

/// False unless the text is finite numbers with commas between them.
bool parse_slice(std::string_view text, std::vector<double>& values) {
  const char* end = text.data() + text.size();
  const auto skip_space = [&](const char* at) {
    while (at != end && (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\r')) ++at;
    return at;
  };
  for (const char* at = text.data();; ++at) {
    const auto [next, error] = fast_float::from_chars(skip_space(at), end, values.emplace_back());
    if (error != std::errc() || !std::isfinite(values.back())) return false;
    at = skip_space(next);
    if (at == end || *at != ',') return at == end;
  }
}

/// Null unless the text is such a list.
Json parse_numbers(std::string_view text) {
  std::vector<std::string_view> slices;
  for (std::size_t cut = 0; cut != std::string_view::npos; text.remove_prefix(cut + 1)) {
    cut = text.find(',', 16 * numbers_per_task);
    slices.push_back(text.substr(0, cut));
  }
  std::vector<std::vector<double>> parts(slices.size());
  std::vector<char> is_sound(slices.size());
  parallel_for(slices.size(),
               [&](std::size_t k) { is_sound[k] = parse_slice(slices[k], parts[k]) ? 1 : 0; });
  if (std::count(is_sound.begin(), is_sound.end(), 0) > 0) return {};
  return json_of(joined(std::move(parts)));
}

/// The text with a placeholder for each long array, and its other errors left in.
std::string without_long_arrays(std::string_view text, std::vector<Json>& arrays) {
  std::string rest;
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const std::size_t end = c == '[' && !in_string ? text.find(']', i) : std::string_view::npos;
    if (end != std::string_view::npos && end - i > 4 * long_array) {
      if (Json numbers = parse_numbers(text.substr(i + 1, end - i - 1)); !numbers.is_null()) {
        rest += fmt::format("{{\"{}\":{}}}", placeholder, arrays.size());
        arrays.push_back(std::move(numbers));
        i = end;
        continue;
      }
    }
    rest += c;
    if (in_string && c == '\\' && ++i < text.size()) rest += text[i];
    if (c == '"') in_string = !in_string;
    if (!in_string) depth += c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0;
    if (depth > limits::json_depth) fail("it is nested more than {} deep.", limits::json_depth);
    if (depth < 0) break;
  }
  return rest;
}

void put_back(std::vector<Json>& arrays, Json& json) {
  if (json.is_object() && json.contains(placeholder)) {
    const auto position = json.at(placeholder).get<std::size_t>();
    json = position < arrays.size() ? std::move(arrays[position]) : Json();
  } else if (json.is_structured()) {
    for (Json& part : json) put_back(arrays, part);
  }
}

}  // namespace

Json json_of(std::span<const double> values) {
  if (values.size() >= long_array) {
    const auto* bytes = static_cast<const std::uint8_t*>(static_cast<const void*>(values.data()));
    return Json::binary({bytes, bytes + values.size_bytes()});
  }
  Json array = Json::array();
  for (const double value : values) array.push_back(value + 0.0);
  return array;
}

std::vector<double> numbers_from(const Json& json) {
  if (!json.is_binary()) return json.get<std::vector<double>>();
  std::vector<double> values(json.get_binary().size() / sizeof(double));
  std::memcpy(values.data(), json.get_binary().data(), values.size() * sizeof(double));
  return values;
}

std::string to_text(const Json& json) {
  std::string text;
  append_text(json, text);
  return text += '\n';
}

Json parse_json(std::string_view text) {
  std::vector<Json> arrays;
  Json json = Json::parse(without_long_arrays(text, arrays));
  put_back(arrays, json);
  return json;
}

}  // namespace hullsvm
