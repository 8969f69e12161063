#include "support/helpers.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "hullsvm/certificate.hpp"
#include "hullsvm/files.hpp"

namespace hullsvm::testing {
namespace fs = std::filesystem;

std::string source(const std::string& path) { return HULLSVM_SOURCE "/" + path; }

Dataset from_text(const std::string& text, const ReadOptions& options) {
  std::istringstream stream(text);
  return read_dataset(stream, "f", options);
}

Rational fraction(const std::string& text) { return Rational(text); }

std::vector<Rational> fractions(const std::vector<std::string>& texts) {
  return {texts.begin(), texts.end()};
}

void require_verified(const Dataset& data, const Fit& fit) {
  const Verdict verdict =
      verify(parse_certificate(serialize(certificate_of(data, fit)), "c"), data);
  INFO(verdict.message);
  REQUIRE(verdict.accepted);
}

double largest_difference(const std::vector<double>& a, const std::vector<double>& b) {
  REQUIRE(a.size() == b.size());
  double largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (!(std::abs(a[i] - b[i]) <= largest)) largest = std::abs(a[i] - b[i]);
    if (std::isnan(largest)) break;
  }
  return largest;
}

Scratch::Scratch()
    : folder_(fs::temp_directory_path() / fmt::format("hullsvm-test-{}", std::random_device()())) {
  fs::create_directory(folder_);
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

void Scratch::write(const std::string& name, const std::string& contents) const {
  std::ofstream(folder_ / name, std::ios::binary) << contents;
}

std::string Scratch::read(const std::string& name) const { return read_file(folder_ / name); }

nlohmann::json Scratch::Run::json() const { return nlohmann::json::parse(out); }

Scratch::Run Scratch::shell(const std::string& command) const {
  const std::string line =
      fmt::format("cd '{}' && PATH='{}':\"$PATH\" && ({}\n) >.out 2>.err", folder_.string(),
                  fs::path(HULLSVM_PROGRAM).parent_path().string(), command);
  const int status = std::system(line.c_str());  // NOLINT(cert-env33-c)
  return {WEXITSTATUS(status), read(".out"), read(".err")};
}

}  // namespace hullsvm::testing
