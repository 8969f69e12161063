#include "fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace hullsvm;
  return fuzz::feed(bytes, size, [](const std::string& text) {
    // The length chooses the options, so that any file is a seed as it stands.
    const std::size_t choice = text.size();
    ReadOptions options{.task = static_cast<Task>(choice % 3), .drop_missing = choice % 2 == 0};
    if (choice % 5 == 0) options.weight = "1";
    if (choice % 7 == 0) options.header = choice % 4 == 0;
    if (choice % 11 == 0) options.decimal = ',';
    if (choice % 13 == 0) options.label = "x";
    if (choice % 17 == 0) options.encoding = "UTF-16LE";
    fuzz::read_checked(text, options);
  });
}
