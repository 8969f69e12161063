#pragma once

#include <optional>
#include <string>
#include <vector>

namespace hullsvm {

/// Two labels that seem to be spellings of one word: they differ only in case, in a final full stop
/// or in how their letters are encoded.
std::optional<std::pair<std::string, std::string>> find_look_alikes(
    const std::vector<std::string>& labels);

}  // namespace hullsvm
