#include "figure/chart.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "figure/palette.hpp"
#include "figure/ticks.hpp"
#include "support/fail.hpp"
#include "support/numeric.hpp"

namespace hullsvm {
namespace {

constexpr double name_size = 17;
constexpr double edge = 14;

/// Leaves room on both sides of a range, and gives some to a range that has none.
void widen(double& low, double& high, double other_span) {
  const double size = std::max(std::abs(low), std::abs(high));
  const double span = high > low ? high - low : other_span > 0 ? other_span : std::max(1.0, size);
  const double room = std::max(span * (high > low ? 0.09 : 0.3), 1e-13 * size);
  low -= room;
  high += room;
}

/// Words in lines of at most this many pixels.
std::vector<std::string> wrapped(const std::string& text, double size, double pixels) {
  std::vector<std::string> lines;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find(' ', start), text.size());
    const std::string word = fitted(text.substr(start, end - start), size, pixels);
    if (!lines.empty() && text_width(lines.back() + " " + word, size) <= pixels) {
      lines.back() += " " + word;
    } else {
      lines.push_back(word);
    }
    start = end + 1;
  }
  return lines;
}

}  // namespace

Window window_around(std::span<const Vec> points) {
  if (points.empty()) return {};
  Window w{infinity, -infinity, infinity, -infinity};
  for (const Vec point : points) {
    w = {std::min(w.left, point.x), std::max(w.right, point.x), std::min(w.bottom, point.y),
         std::max(w.top, point.y)};
  }
  const double width = w.right - w.left;
  widen(w.left, w.right, w.top - w.bottom);
  widen(w.bottom, w.top, width);
  return w;
}

Polygon clip(const Polygon& polygon, Vec normal, Vec through) {
  Polygon kept;
  for (std::size_t k = 0; k < polygon.size(); ++k) {
    const Vec a = polygon[k];
    const Vec b = polygon[(k + 1) % polygon.size()];
    const double from = dot(normal, a - through);
    const double to = dot(normal, b - through);
    if (from >= 0) kept.push_back(a);
    if ((from >= 0) != (to >= 0) && std::isfinite(from - to)) {
      kept.push_back(a + from / (from - to) * (b - a));
    }
  }
  return kept;
}

Chart::Chart(ChartSetup setup, const FigureOptions& options) : setup_(std::move(setup)) {
  drawing_.description =
      setup_.title + (setup_.subtitle.empty() ? "." : ": " + setup_.subtitle + ".");
  drawing_.angles = setup_.angles;
  lay_out(options);
  if (setup_.has_frame) draw_axes();
}

void Chart::lay_out(const FigureOptions& options) {
  double top = edge;
  for (const bool is_title : {true, false}) {
    const double size = is_title ? 20 : 16;
    const std::string& text = is_title ? setup_.title : setup_.subtitle;
    for (auto& line : wrapped(options.titled ? text : "", size * (is_title ? 1.06 : 1),
                              options.width - 2 * edge)) {
      add(Label{{edge, top + size * 0.85},
                std::move(line),
                size,
                Anchor::start,
                is_title ? palette::ink : palette::grey,
                is_title});
      top += size * 1.35;
    }
  }
  if (options.titled) top += 8;

  const Window& w = setup_.window;
  const Vec span{w.right - w.left, w.top - w.bottom};
  if (!(span.x < 1e150 && span.y < 1e150 && span.x > 1e-150 && span.y > 1e-150)) {
    fail("the values are too large or too small to draw.");
  }
  const Vec middle{w.left + span.x / 2, w.bottom + span.y / 2};
  Frame& frame = drawing_.frame;
  double left = edge;
  for (int pass = 0; pass < 2;
       ++pass) {  // The left margin depends on the ticks that it makes room for.
    plot_.x = options.width - left - 1.5 * edge;
    plot_.y = plot_.x * (setup_.aspect ? std::clamp(span.y / (span.x * *setup_.aspect), 0.45, 0.85)
                                       : setup_.shape);
    frame.scale = {plot_.x / span.x, plot_.y / span.y};
    if (setup_.aspect) {
      frame.scale.x = std::min(frame.scale.x, frame.scale.y * *setup_.aspect);
      frame.scale.y = frame.scale.x / *setup_.aspect;
    }
    frame.corner = {left, top + plot_.y};
    frame.origin = {middle.x - plot_.x / 2 / frame.scale.x, middle.y - plot_.y / 2 / frame.scale.y};
    if (!setup_.has_frame) break;
    double widest = 0;
    for (const Tick& tick : ticks_for(setup_.y, window().bottom, window().top, plot_.y, false)) {
      widest = std::max(widest, text_width(tick.text, tick_text_size) + 12);
    }
    left = edge + widest + (setup_.y.name.empty() ? 0 : name_size + 6);
  }
  drawing_.size = {options.width, frame.corner.y + (setup_.has_frame ? 58 : 6)};
}

void Chart::draw_axes() {
  const Window w = window();
  const Vec corner = frame().corner;
  Path grid{{}, false, {.stroke = palette::faint}};
  for (const auto& [value, text] : ticks_for(setup_.x, w.left, w.right, plot_.x, true)) {
    const double x = frame().at({value, 0}).x;
    grid.parts.push_back({{x, corner.y}, {x, corner.y - plot_.y}});
    if (x + text_width(text, tick_text_size) / 2 > drawing_.size.x) continue;
    add(Label{{x, corner.y + 20}, text, tick_text_size, Anchor::middle, palette::grey});
  }
  for (const auto& [value, text] : ticks_for(setup_.y, w.bottom, w.top, plot_.y, false)) {
    const double y = frame().at({0, value}).y;
    grid.parts.push_back({{corner.x, y}, {corner.x + plot_.x, y}});
    add(Label{{corner.x - 7, y + 5}, text, tick_text_size, Anchor::end, palette::grey});
  }
  add(std::move(grid));
  add(Path{{pixels(corners())}, true, {.stroke = 0x999999}});
  add(Label{{corner.x + plot_.x / 2, corner.y + 44},
            fitted(setup_.x.name, name_size, plot_.x),
            name_size,
            Anchor::middle});
  add(Label{.at = {edge + name_size * 0.75, corner.y - plot_.y / 2},
            .text = fitted(setup_.y.name, name_size, plot_.y),
            .size = name_size,
            .anchor = Anchor::middle,
            .upright = false});
}

Window Chart::window() const {
  const Vec high = frame().data_at({frame().corner.x + plot_.x, frame().corner.y - plot_.y});
  return {frame().origin.x, high.x, frame().origin.y, high.y};
}

Polygon Chart::corners() const {
  const Window w = window();
  return {{w.left, w.bottom}, {w.right, w.bottom}, {w.right, w.top}, {w.left, w.top}};
}

Polygon Chart::pixels(const Polygon& points) const {
  Polygon result;
  result.reserve(points.size());
  for (const Vec point : points) result.push_back(frame().at(point));
  return result;
}

bool Chart::shows(Vec pixel) const {
  const Vec inside{pixel.x - frame().corner.x, frame().corner.y - pixel.y};
  return inside.x >= -0.5 && inside.x <= plot_.x + 0.5 && inside.y >= -0.5 &&
         inside.y <= plot_.y + 0.5;
}

Polygon Chart::within_window(Polygon points) const {
  const Polygon box = corners();
  constexpr std::array<Vec, 4> inward{{{0, 1}, {-1, 0}, {0, -1}, {1, 0}}};
  for (std::size_t side = 0; side < box.size(); ++side) {
    points = clip(points, inward.at(side), box[side]);
  }
  return pixels(points);
}

void Chart::add(Shape shape) {
  if (const auto* text = std::get_if<Label>(&shape); text != nullptr && text->text.empty()) return;
  (drawing_.frames.empty() ? drawing_.shapes : drawing_.frames.back()).push_back(std::move(shape));
}

void Chart::area(const Polygon& points, const Paint& paint) {
  Polygon shown = within_window(points);
  if (!shown.empty()) add(Path{{std::move(shown)}, true, paint});
}

void Chart::region(std::vector<Polygon> outlines, const Paint& paint) {
  for (Polygon& outline : outlines) outline = pixels(outline);
  if (!outlines.empty()) add(Path{std::move(outlines), true, paint});
}

void Chart::line(const Polygon& points, const Paint& paint) {
  Path path{{}, false, paint};
  for (std::size_t k = 0; k + 1 < points.size(); ++k) {
    // A clipped segment comes back as its two ends, some of them repeated.
    const Polygon ends = within_window({points[k], points[k + 1]});
    if (ends.empty()) continue;
    const Vec start = frame().at(points[k]);
    const auto [from, to] = std::minmax_element(ends.begin(), ends.end(), [&](Vec a, Vec b) {
      return length(a - start) < length(b - start);
    });
    if (path.parts.empty() || length(path.parts.back().back() - *from) > 0.01) {
      path.parts.push_back({*from});
    }
    path.parts.back().push_back(*to);
    const int pieces = 1 + static_cast<int>(length(*to - *from) / 8);
    for (int i = 0; paint.width > 1.3 && i < pieces; ++i) {
      obstacles_.push_back({*from + (i + 0.5) / pieces * (*to - *from), {1, 1}, paint.width / 8});
    }
  }
  if (!path.parts.empty()) add(std::move(path));
}

void Chart::arrow(Vec from, Vec to, const Paint& paint) {
  const Vec tip = frame().at(to);
  const Vec along = tip - frame().at(from);
  const double head = std::min(5 + 3 * paint.width, length(along));
  if (!(head > 1)) return;
  const Vec back = head / length(along) * along;
  line({from, frame().data_at(tip - 0.8 * back)}, paint);
  if (!shows(tip)) return;
  add(Path{{{tip, tip - back + 0.4 * perpendicular(back), tip - back - 0.4 * perpendicular(back)}},
           true,
           {.fill = paint.stroke}});
}

void Chart::straight(Vec normal, Vec through, const Paint& paint) {
  const Polygon box = corners();
  Polygon crossings = clip(box, normal, through);
  std::erase_if(crossings, [&](Vec point) {
    return std::find(box.begin(), box.end(), point) != box.end() &&
           dot(normal, point - through) != 0;
  });
  if (crossings.size() >= 2) line(crossings, paint);
}

void Chart::dots(std::span<const Vec> centres, Marker marker, double radius, const Paint& paint) {
  constexpr std::size_t most = 3000;
  Dots dots{marker, {}, radius, paint};
  for (const Vec centre : centres) {
    if (shows(frame().at(centre))) dots.centres.push_back(frame().at(centre));
  }
  for (int cell = 2; dots.centres.size() > most; ++cell) {
    const auto across = static_cast<std::size_t>(drawing_.size.x / cell) + 1;
    std::vector<char> taken(across * (static_cast<std::size_t>(drawing_.size.y / cell) + 1));
    std::erase_if(dots.centres, [&](Vec at) {
      return std::exchange(taken[static_cast<std::size_t>(at.y / cell) * across +
                                 static_cast<std::size_t>(at.x / cell)],
                           1) != 0;
    });
  }
  for (const Vec centre : dots.centres) obstacles_.push_back({centre, {radius, radius}, 1});
  if (!dots.centres.empty()) add(std::move(dots));
}

void Chart::label(Vec point, std::string text, Colour colour, double size) {
  if (!shows(frame().at(point))) return;
  unplaced_.push_back({frame().at(point), fitted(std::move(text), size, plot_.x / 2), size,
                       Anchor::middle, colour, true, true, true});
}

void Chart::text(Vec point, std::string text, Colour colour, double size, Anchor anchor) {
  add(Label{frame().at(point) + Vec{0, 0.35 * size}, std::move(text), size, anchor, colour});
}

void Chart::note(std::string text) {
  const Vec at{frame().corner.x + 10, frame().corner.y - plot_.y + 24};
  const double half = text_width(text, name_size) / 2;
  obstacles_.push_back({at + Vec{half, -6}, {half, 10}, 100});
  add(Label{.at = at,
            .text = fitted(std::move(text), name_size, plot_.x - 20),
            .size = name_size,
            .halo = true});
}

void Chart::place_labels() {
  constexpr int directions = 16;
  for (Label& label : std::exchange(unplaced_, {})) {
    const Vec half{text_width(label.text, label.size) * 0.54 + 1, label.size * 0.5};
    Vec best = label.at;
    double least = infinity;
    for (int k = 0; k < 3 * directions; ++k) {
      const int ring = k / directions;
      const double angle = (k + 2) * 2 * std::numbers::pi / directions;
      const double gap = 11 + 9 * ring;
      const Vec centre =
          label.at + Vec{std::cos(angle) * (half.x + gap), -std::sin(angle) * (half.y + gap)};
      double cost = 0.45 * ring + (shows(centre - half) && shows(centre + half) ? 0 : 1000);
      for (const Obstacle& other : obstacles_) {
        const Vec apart = centre - other.centre;
        if (std::abs(apart.x) < half.x + other.half.x &&
            std::abs(apart.y) < half.y + other.half.y) {
          cost += other.weight;
        }
      }
      if (cost < least) std::tie(best, least) = std::pair(centre, cost);
    }
    obstacles_.push_back({best, half, 100});
    label.at = best + Vec{0, label.size * 0.28};
    add(std::move(label));
  }
}

void Chart::begin_frame() {
  place_labels();
  if (drawing_.frames.empty()) lasting_obstacles_ = obstacles_.size();
  obstacles_.resize(lasting_obstacles_);
  drawing_.frames.emplace_back();
}

void Chart::legend(Marker marker, const Paint& paint, std::string text) {
  legend_.push_back({marker, paint, std::move(text)});
}

void Chart::legend(const Paint& paint, std::string text) {
  const auto same = [&](const Entry& entry) { return !entry.marker && entry.text == text; };
  if (std::none_of(legend_.begin(), legend_.end(), same)) {
    legend_.push_back({{}, paint, std::move(text)});
  }
}

void Chart::draw_legend() {
  constexpr double size = 16;
  constexpr double swatch = 24;
  constexpr double row = 25;
  Vec at{edge, drawing_.size.y + 16};
  for (const auto& [marker, paint, name] : legend_) {
    const std::string text = fitted(name, size, drawing_.size.x - 2 * edge - swatch - 6);
    const double width = swatch + 6 + text_width(text, size);
    if (at.x > edge && at.x + width > drawing_.size.x - edge) at = {edge, at.y + row};
    const Vec left = at + Vec{0, -5};
    const Vec right = left + Vec{swatch, 0};
    const Vec up{0, 7};
    if (marker) {
      drawing_.shapes.emplace_back(
          Dots{*marker, {0.5 * (left + right)}, paint.fill ? 6.0 : 8.5, paint});
    } else if (paint.fill) {
      drawing_.shapes.emplace_back(
          Path{{{left - up, right - up, right + up, left + up}}, true, paint});
    } else {
      drawing_.shapes.emplace_back(Path{{{left, right}}, false, paint});
    }
    drawing_.shapes.emplace_back(Label{at + Vec{swatch + 6, 0}, text, size});
    at.x += width + 16;
  }
  if (!legend_.empty()) drawing_.size.y = at.y + edge;
}

Drawing Chart::finish() && {
  place_labels();
  draw_legend();
  return std::move(drawing_);
}

}  // namespace hullsvm
