#include "data/labels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "data/written.hpp"

namespace hullsvm {

std::optional<Rational> label_value(std::string_view text) {
  constexpr std::size_t longest_exponent = 3;
  const std::size_t mark = text.find_first_of("eE");
  if (text.find('/') != std::string_view::npos) return std::nullopt;
  if (mark != std::string_view::npos && text.size() - mark - 1 > longest_exponent) {
    return std::nullopt;
  }
  auto value = parse_rational(text);
  return value && std::isfinite(to_double(*value)) ? value : std::nullopt;
}

namespace {

std::vector<std::string> sorted_classes(std::vector<std::string> classes) {
  std::sort(classes.begin(), classes.end());
  std::map<std::string, Rational> values;
  for (const auto& name : classes) {
    const auto value = label_value(name);
    if (!value) return classes;
    values[name] = *value;
  }
  std::stable_sort(classes.begin(), classes.end(),
                   [&](const auto& a, const auto& b) { return values[a] < values[b]; });
  return classes;
}

}  // namespace

std::string canonical_label(std::string_view text, char decimal) {
  std::string pointed(text);
  std::replace(pointed.begin(), pointed.end(), decimal, '.');
  constexpr std::string_view typeset_minus = "\xE2\x88\x92";
  if (pointed.starts_with(typeset_minus)) pointed.replace(0, typeset_minus.size(), "-");
  const auto value = label_value(pointed);
  if (!value) return std::string(text);
  if (denominator(*value) == 1) return value->str();
  const double rounded = to_double(*value);
  return written_value(rounded, 0) == *value ? fmt::format("{}", rounded) : pointed;
}

Index LabelTable::intern(std::string_view text) {
  // Most files have a handful of classes, which a scan finds sooner than a hash.
  constexpr std::size_t scanned = 4;
  for (Index i = 0; i < std::min(names_.size(), scanned); ++i) {
    if (names_[i] == text) return i;
  }
  const auto [entry, is_new] = positions_.try_emplace(std::string(text), names_.size());
  if (is_new) names_.push_back(entry->first);
  return entry->second;
}

void order_classes(Dataset& data, const std::vector<std::string>& order) {
  std::vector<char> occurs(data.classes.size());
  for (const Index label : data.labels) occurs[label] = 1;
  std::vector<std::string> present;
  for (Index i = 0; i < occurs.size(); ++i) {
    if (occurs[i] != 0) present.push_back(data.classes[i]);
  }
  LabelTable ordered;
  for (const auto& name : order.empty() ? sorted_classes(present) : order) ordered.intern(name);
  std::vector<Index> position(occurs.size());
  for (Index i = 0; i < occurs.size(); ++i) {
    if (occurs[i] != 0) position[i] = ordered.intern(data.classes[i]);
  }
  for (Index& label : data.labels) label = position[label];
  data.classes = ordered.names();
}

}  // namespace hullsvm
