#include "fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace hullsvm;
  return fuzz::feed(bytes, size, [](const std::string& text) {
    const Number number = Number::parse(text);
    fuzz::require(parse_rational(number.exact().str()) == number.exact());
    char* end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    if (end == text.c_str() + text.size()) fuzz::require(value == number.value());
  });
}
