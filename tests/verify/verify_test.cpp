#include <nlohmann/json.hpp>

#include "hullsvm/certificate.hpp"
#include "support/helpers.hpp"

namespace hullsvm::testing {
namespace {

using nlohmann::json;

bool is_accepted(const json& certificate, const Dataset& data) {
  try {
    return verify(parse_certificate(certificate.dump(), "c"), data).accepted;
  } catch (const Error&) {
    return false;
  }
}

/// A slightly different number; empty if the value is no number.
std::optional<json> changed(const json& value) {
  if (value.is_number_integer()) return value.get<int>() + 1;
  if (value.is_number()) return value.get<double>() * 1.01 + 0.01;
  const auto exact = value.is_string() ? parse_rational(value.get<std::string>()) : std::nullopt;
  if (!exact) return std::nullopt;
  return Rational(*exact + (*exact == 0 ? 1 : *exact) / 64).str();
}

}  // namespace

TEST_CASE("a certificate with any one number changed is rejected", "[verify]") {
  const Margin margin = GENERATE(values<Margin>(
      {HardMargin{}, SoftMargin{0.5}, SoftMargin{0.5, Loss::squared}, NuMargin{0.55}}));
  const Kernel kernel = GENERATE(values<Kernel>({Linear{}, Polynomial{}, Rbf{}}));
  int changes = 0;
  for (unsigned seed = 0; seed < 12; ++seed) {
    Random random(seed);
    const Dataset data = clouds(random, 14, 2, seed % 4 < 2 ? 0.5 : 6);
    const bool exact = seed % 2 == 0 && !std::holds_alternative<Rbf>(kernel);
    const Fit fit = train(data, {.kernel = kernel, .margin = margin, .exact = exact});
    const json certificate = json::parse(serialize(certificate_of(data, fit)));
    REQUIRE(is_accepted(certificate, data));
    const json flat = certificate.flatten();
    for (const auto& item : flat.items()) {
      const auto other = changed(item.value());
      // A common point under one polynomial kernel is one under its neighbours too.
      if (!other || (fit.status == Status::overlap && item.key().starts_with("/problem/kernel"))) {
        continue;
      }
      json forged = certificate;
      forged[json::json_pointer(item.key())] = *other;
      INFO("seed " << seed << ": " << item.key() << " in " << forged);
      REQUIRE_FALSE(is_accepted(forged, data));
      ++changes;
    }
  }
  CHECK(changes > 200);
}

TEST_CASE("a consistent certificate of a pair that is not nearest is rejected", "[verify]") {
  const std::string rows = "0,0,no\n4,0,no\n0,3,no\n6,3,yes\n5,6,yes\n";
  const Dataset fewer = from_text(rows);
  const Certificate certificate =
      certificate_of(fewer, train(fewer, {.exact = GENERATE(true, false)}));
  const Verdict verdict = verify(certificate, from_text(rows + "4,3,yes\n"));
  CHECK_FALSE(verdict.accepted);
  CHECK_THAT(verdict.message, mentions("row 6"));
}

TEST_CASE("an exact certificate is rejected for a change of 1e-30", "[verify]") {
  const Dataset data = from_text("0,a\n1,b\n");
  const Certificate certificate = certificate_of(data, train(data, {.exact = true}));
  CHECK_FALSE(verify(certificate, from_text("0,a\n1,b\n1e-30,a\n")).accepted);
}

}  // namespace hullsvm::testing
