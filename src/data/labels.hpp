#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "hullsvm/dataset.hpp"

namespace hullsvm {

/// Empty for a label that is a name. "1/2" and "3e500" are names.
std::optional<Rational> label_value(std::string_view text);

/// One spelling for labels that are equal as numbers: "+1" and "1.0" become "1".
std::string canonical_label(std::string_view text, char decimal = '.');

/// Numbers distinct strings in order of appearance.
class LabelTable {
 public:
  Index intern(std::string_view text);
  const std::vector<std::string>& names() const { return names_; }

 private:
  std::vector<std::string> names_;
  std::unordered_map<std::string, Index> positions_;
};

/// Sorts data.classes, as numbers if all are numbers and else as text, or puts them in the
/// `order` given. Drops those that no row has, and renumbers data.labels to match.
void order_classes(Dataset& data, const std::vector<std::string>& order = {});

}  // namespace hullsvm
