#include "fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace hullsvm;
  return fuzz::feed(bytes, size, [](const std::string& text) {
    // The first line settles the format.
    fuzz::read_checked("1 1:1\n" + text, {.task = static_cast<Task>(text.size() % 3),
                                          .drop_missing = text.size() % 2 == 0});
  });
}
