#include "data/look_alikes.hpp"

#include <algorithm>
#include <boost/locale/conversion.hpp>
#include <boost/locale/generator.hpp>
#include <map>

#include "support/text.hpp"

namespace hullsvm {
namespace {

std::string folded(std::string text) {
#ifndef __EMSCRIPTEN__
  if (character_count(text) < text.size() && is_utf8(text)) {
    namespace locale = boost::locale;
    static const std::locale unicode = locale::generator()("en_US.UTF-8");
    text = locale::normalize(text, locale::norm_nfkc, unicode);
    if (character_count(text) > 2) text = locale::fold_case(text, unicode);
  }
#endif
  // The case of letters and of genotypes, as in "a" and "Aa", does tell classes apart.
  if (character_count(text) <= 2) return text;
  for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  if (text.ends_with('.')) text.pop_back();
  return text;
}

}  // namespace

std::optional<std::pair<std::string, std::string>> find_look_alikes(
    const std::vector<std::string>& labels) {
  std::map<std::string, std::string> seen;
  for (const std::string& label : labels) {
    const auto [known, is_new] = seen.emplace(folded(label), label);
    if (!is_new) return std::pair(known->second, label);
  }
  return std::nullopt;
}

}  // namespace hullsvm
