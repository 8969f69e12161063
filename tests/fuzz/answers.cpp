#include "fuzz.hpp"
#include "hullsvm/exercise.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace hullsvm;
  return fuzz::feed(bytes, size, [](const std::string& text) {
    std::istringstream stream(text);
    const auto marks = mark_answers(stream, "input", static_cast<ExerciseKind>(text.size() % 3));
    report_text(marks);
    report_json(marks);
  });
}
