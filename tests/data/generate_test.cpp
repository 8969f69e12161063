#include "hullsvm/generate.hpp"

#include "hullsvm/names.hpp"
#include "support/helpers.hpp"

namespace hullsvm::testing {

TEST_CASE("a seed gives the same table on every platform", "[data]") {
  CHECK(generate(Pattern::spirals, {.rows = 3, .seed = 7}) ==
        "x1,x2,label\n-1.5381,-1.7692,-1\n-0.0381,0.7670,1\n0.1111,-0.9521,-1\n");
}

TEST_CASE("only blobs are separable by a line, and an RBF kernel separates every pattern",
          "[data]") {
  for (const char* name : {"blobs", "rings", "moons", "xor", "spirals", "checkerboard"}) {
    INFO(name);
    const Dataset data = from_text(generate(from_name<Pattern>(name), {.rows = 200}));
    CHECK((train(data).status == Status::optimal) == (name == std::string("blobs")));
    CHECK(train(data, {.kernel = Rbf{2.0}}).status == Status::optimal);
  }
}

}  // namespace hullsvm::testing
