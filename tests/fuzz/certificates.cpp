#include "fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace hullsvm;
  return fuzz::feed(bytes, size, [](const std::string& text) {
    static const std::string table = read_file("demos/lesson/data/outlier.csv");
    const Certificate certificate = parse_certificate(text, "input");
    std::istringstream stream(table);
    verify(certificate, read_dataset(stream, "outlier.csv", certificate.read_options));
  });
}
