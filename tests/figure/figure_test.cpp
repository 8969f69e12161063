#include "figure/drawing.hpp"
#include "figure/palette.hpp"
#include "hullsvm/hullsvm.hpp"
#include "support/helpers.hpp"

namespace hullsvm::testing {
namespace {

/// The open lines in the colour and width of this paint.
std::vector<Polygon> lines_of(const Figure& figure, const Paint& paint) {
  std::vector<Polygon> lines;
  for (const Shape& shape : figure.drawing().shapes) {
    const auto* path = std::get_if<Path>(&shape);
    if (path == nullptr || path->closed || path->paint.stroke != paint.stroke ||
        path->paint.width != paint.width) {
      continue;
    }
    // The legend's samples lie below the chart.
    if (path->parts[0][0].y <= figure.drawing().frame.corner.y + 1) {
      lines.insert(lines.end(), path->parts.begin(), path->parts.end());
    }
  }
  return lines;
}

}  // namespace

TEST_CASE("the boundary is drawn as the perpendicular bisector of the pair", "[figure]") {
  const Dataset data = from_text(GENERATE("0,0,a\n40,0,a\n0,3,a\n40,3,b\n60,3,b\n50,6,b\n",
                                          "0,0,a\n0,1,a\n2,0,b\n2,1,b\n",
                                          "0,0,0,0,a\n1,3,0,1,a\n4,1,2,2,b\n5,0,1,4,b\n"));
  const Figure figure = draw(data, train(data));
  const Polygon pair = lines_of(figure, palette::pair).at(0);
  const Polygon boundary = lines_of(figure, palette::boundary).at(0);
  for (const Vec point : boundary) {
    CHECK(length(point - pair[0]) == Approx(length(point - pair[1])).epsilon(1e-9));
  }
}

TEST_CASE("a kernel's contours lie on their levels", "[figure]") {
  const Dataset data = from_text(generate(Pattern::rings));
  const Fit fit = train(data, {.kernel = Rbf{0.5}});
  const Figure figure = draw(data, fit);
  const auto lines = lines_of(figure, palette::boundary);
  REQUIRE_FALSE(lines.empty());
  for (const Vec pixel : lines[0]) {
    const Vec point = figure.drawing().frame.data_at(pixel);
    CHECK(std::abs(fit.model->decision_value({std::vector{point.x, point.y}})) < 0.01);
  }
}

TEST_CASE("names stay text in SVG and TikZ", "[figure]") {
  const Dataset data = from_text("50%_a$,y,c\n0,0,\"<b>&\"\"\"\n1,1,\\input\n");
  const Figure figure = draw(data, train(data));
  CHECK_THAT(figure.svg(), mentions(">&lt;b&gt;&amp;&quot;<") && mentions(">50%_a$<"));
  CHECK_THAT(figure.tikz(), mentions("{50\\%{\\ttfamily\\char95}a\\$}") &&
                                mentions("{{\\ttfamily\\char92}input}"));
}

TEST_CASE("a million rows make a small figure", "[figure]") {
  Random random(1);
  const Dataset data = clouds(random, 1'000'000, 2, 12);
  CHECK(draw(data, train(data)).svg().size() < 500'000);
}

TEST_CASE("degenerate rows draw without a number that is not finite", "[figure]") {
  for (unsigned seed = 0; seed < 150; ++seed) {
    INFO("seed " << seed);
    Random random(seed);
    const Dataset data = grid_problem(random, 4, 8);
    TrainOptions options;
    if (seed % 3 == 0) options.margin = SoftMargin{};
    if (seed % 4 == 0) options.kernel = Rbf{};
    std::string svg = draw(data, train(data, options)).svg() + draw_hulls(data).svg() +
                      draw(path(data)).svg() +
                      draw(data, trace(data, {.algorithm = Algorithm::mdm})).svg();
    if (data.features.columns() <= 3) svg += draw_difference(data).svg();
    REQUIRE(svg.find("nan") == std::string::npos);
    REQUIRE(svg.find("inf ") == std::string::npos);
  }
}

}  // namespace hullsvm::testing
