// The page's one call into the library: a request in JSON, and its answer in JSON.

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "figure/trace_figures.hpp"
#include "hullsvm/hullsvm.hpp"
#include "hullsvm/trial.hpp"
#include "support/numerals.hpp"

namespace hullsvm::playground {
namespace {

using nlohmann::json;

std::string text_of(const json& value) { return value.get<std::string>(); }
Number number_of(const json& value) { return Number::parse(text_of(value)); }

Dataset from_text(const std::string& text, const std::string& name, const ReadOptions& options) {
  std::istringstream stream(text);
  return read_dataset(stream, name, options);
}

/// A pasted table as the page's points.
json read_table(const json& request) {
  constexpr std::size_t most_cells = 20'000;
  ReadOptions options;
  if (const auto label = request.value("label", ""); !label.empty()) options.label = label;
  options.features = request.value("features", options.features);
  options.classes = request.value("classes", options.classes);
  options.drop_missing = request.value("dropMissing", false);
  if (request.contains("header")) options.header = request["header"].get<bool>();
  Dataset data = from_text(text_of(request.at("table")), "table", options);
  const std::size_t columns = data.features.columns();
  if (data.classes.size() > 2) {
    throw Error(
        fmt::format("There are {} classes. Name two of them under Classes.", data.classes.size()));
  }
  if (data.rows() * columns > most_cells) {
    throw Error(fmt::format("The page takes up to {} numbers.", most_cells));
  }
  data.classes.resize(2, data.classes[0] + " (other)");

  json answer{{"classes", data.classes}, {"points", json::array()}};
  for (std::size_t j = 0; j < columns; ++j) answer["names"].push_back(data.schema.feature_name(j));
  for (std::size_t i = 0; i < data.rows(); ++i) {
    const RowView row = data.features.row(i);
    std::vector<std::string> cells(columns, "0");
    for (std::size_t k = 0; k < row.size(); ++k) {
      const std::string decimal = fmt::format("{}", row.values[k]);
      const Rational exact = data.exact_cell(i, k);
      cells[row.column(k)] = parse_rational(decimal) == exact ? decimal : exact.str();
    }
    answer["points"].push_back({{"at", cells}, {"side", data.labels[i]}});
  }
  return answer;
}

class Scene {
 public:
  explicit Scene(const json& request)
      : state_(request.at("state")),
        mode_(text_of(state_.at("mode"))),
        settled_(request.value("settled", true)),
        reveal_(!state_.value("hidden", false)),
        wants_tikz_(request.value("tikz", false)) {
    load_points();
    read_options();
    figure_.width = request.at("width").get<double>();
    figure_.titled = request.value("titled", false);
    if (const json& w = state_.at("window"); data_.features.columns() == 2) {
      figure_.window = {w.at(0), w.at(1), w.at(2), w.at(3)};
    }
    if (const json& view = state_.at("view"); view.is_array()) {
      std::tie(figure_.azimuth, figure_.elevation) = view.get<std::pair<double, double>>();
    }
  }

  json answer() && {
    try {
      if (sizes_[0] == 0 || sizes_[1] == 0) {
        throw Error(data_.rows() == 0 ? "Add some points of each class."
                                      : "Add a point of the other class too.");
      }
      show_mode();
    } catch (const Error& error) {
      answer_["summary"] = error.what();
      show(draw_hulls(data_, {}, figure_));
    }
    return std::move(answer_);
  }

 private:
  void load_points() {
    std::string table;
    std::vector<std::string> names = state_.at("names");
    const bool lifts = mode_ == "lift" && names.size() == 2;
    if (lifts) names.push_back(fmt::format("{}² + {}²", names[0], names[1]));
    for (const json& point : state_.at("points")) {
      Rational height;
      for (const json& cell : point.at("at")) {
        table += text_of(cell) + '\t';
        if (lifts) height += number_of(cell).exact() * number_of(cell).exact();
      }
      const auto side = point.at("side").get<std::size_t>();
      table += fmt::format("{}{}\n", lifts ? height.str() + '\t' : "", side);
      ++sizes_.at(side);
    }
    data_.features = Matrix::dense(0, names.size(), {});
    if (!table.empty()) {
      data_ = from_text(table, "Point", {.header = false, .delimiter = '\t', .decimal = '.'});
    }
    if (sizes_[0] == 0) std::fill(data_.labels.begin(), data_.labels.end(), 1);
    data_.name = "Points";
    data_.classes = state_.at("classes");
    data_.schema = {};
    data_.schema.features = names.size();
    data_.schema.feature_names = std::move(names);
  }

  void read_options() {
    const std::string kernel = mode_ == "lift" ? "linear" : text_of(state_.at("kernel"));
    const std::string margin = text_of(state_.at("margin"));
    if (kernel == "rbf") options_.kernel = Rbf{number_of(state_.at("gamma"))};
    if (kernel == "poly") {
      options_.kernel =
          Polynomial{number_of(state_.at("gamma")), 1.0, state_.at("degree").get<int>()};
    }
    if (margin == "squared") options_.margin = SoftMargin{number_of(state_.at("c")), Loss::squared};
    if (margin == "mu" && sizes_[0] > 0 && sizes_[1] > 0) {
      // Deleting points can leave mu below its range.
      options_.margin = MuMargin{std::max(number_of(state_.at("mu")).exact(), least_mu())};
      options_.offset = from_name<Offset>(text_of(state_.at("offset")));
    }
    options_.exact = state_.value("exact", false) && kernel != "rbf";
  }

  Rational least_mu() const { return Rational(1) / std::min(sizes_[0], sizes_[1]); }
  std::optional<Number> mu() const {
    const auto* margin = std::get_if<MuMargin>(&options_.margin);
    return margin != nullptr ? std::optional(margin->mu) : std::nullopt;
  }

  void show(const Figure& figure) {
    const Frame& frame = figure.drawing().frame;
    answer_["svg"] = figure.svg();
    answer_["frame"] = {{"origin", {frame.origin.x, frame.origin.y}},
                        {"corner", {frame.corner.x, frame.corner.y}},
                        {"scale", {frame.scale.x, frame.scale.y}}};
    if (const auto angles = figure.drawing().angles) answer_["view"] = {angles->x, angles->y};
    if (wants_tikz_) answer_["tikz"] = figure.tikz();
  }

  void show_mode() {
    if (mode_ == "guess" || mode_ == "direction") return show_trial();
    if (!reveal_) {
      answer_["summary"] = "The answers are hidden.";
      return show(draw_hulls(data_, mu(), figure_));
    }
    if (mode_ == "steps") return show_steps();
    show_fit();
    if (mode_ != "arithmetic") return;
    options_.algorithm = Algorithm::wolfe;
    const auto runs =
        trace(data_, options_,
              {Arithmetic::float32, Arithmetic::float64, Arithmetic::digits50, Arithmetic::exact});
    std::string verdicts;
    for (const Trace& run : runs.traces) {
      verdicts += fmt::format("\n{}: {}", name_of(run.arithmetic), name_of(run.verdict));
    }
    answer_["summary"] = text_of(answer_["summary"]) + verdicts;
    answer_["table"] = report_text(data_, runs);
  }

  void show_trial() {
    const bool guesses = mode_ == "guess";
    const json& line = state_.at("line");
    const Trial trial =
        guesses ? try_line(data_, line.at(0), line.at(1), reveal_, figure_)
                : try_direction(data_, state_.at("angle").get<double>(), reveal_, figure_);
    show(trial.figure);
    std::string summary = trial.width > 0 ? fmt::format("Your slab is {:.4g} wide.", trial.width)
                                          : "This leaves no slab between the classes.";
    if (const auto best = reveal_ ? width_of(train(data_)) : std::nullopt) {
      summary += fmt::format(" The nearest pair is {:.4g} apart, so you have {:.0f}% of the best.",
                             *best, 100 * trial.width / *best);
    }
    answer_["summary"] = summary;
    if (!guesses && reveal_) answer_["panel"] = draw_difference(data_, {}, {.width = 420}).svg();
  }

  void show_steps() {
    constexpr std::size_t most_steps = 40;
    options_.algorithm = from_name<Algorithm>(text_of(state_.at("algorithm")));
    options_.max_iterations = most_steps;
    const TraceComparison run =
        trace(data_, options_, {options_.exact ? Arithmetic::exact : Arithmetic::float64});
    const auto& steps = run.traces[0].steps;
    const std::size_t phase =
        std::min(state_.at("phase").get<std::size_t>(), 2 * (steps.size() - 1));
    figure_.frames = {phase};
    const auto hulls = steps_drawing(data_, run, figure_);
    show(hulls ? Figure(*hulls) : draw_hulls(data_, mu(), figure_));
    answer_["panel"] =
        to_svg(bounds_chart(run, {.width = 420, .titled = false, .frames = {phase}}, 0.55));

    answer_["lastPhase"] = 2 * (steps.size() - 1);
    answer_["summary"] =
        fmt::format("After step {}, the distance is between {:.5g} and {:.5g}.{}", phase / 2,
                    root(steps[phase / 2].lower_squared), root(steps[phase / 2].upper_squared),
                    phase % 2 == 1 ? " The arrows show the next choice." : "");
    answer_["report"] = report_text(data_, run);
  }

  void show_fit() {
    options_.check = settled_;
    const Fit fit = train(data_, options_);
    show(draw(data_, fit, figure_));
    answer_["summary"] = report_summary(fit);
    if (!settled_) return;
    answer_["report"] = report_text(data_, fit, {.command = ""});
    answer_["result"] = json::parse(report_json(data_, fit));
    if (!mu() || std::holds_alternative<Rbf>(options_.kernel)) return;
    if (const auto contact = first_contact(data_, {.kernel = options_.kernel})) {
      answer_["contact"] = {{"text", contact->str()}, {"value", to_double(*contact)}};
    }
  }

  const json& state_;
  std::string mode_;
  bool settled_;  // Nothing is being dragged, so there is time for the cross-check and the report.
  bool reveal_;
  bool wants_tikz_;
  Dataset data_;
  std::array<std::size_t, 2> sizes_{};
  TrainOptions options_;
  FigureOptions figure_;
  json answer_;
};

}  // namespace
}  // namespace hullsvm::playground

extern "C" __attribute__((visibility("default"))) const char* answer(const char* text) {
  using namespace hullsvm::playground;
  static std::string reply;
  json result;
  try {
    const json request = json::parse(text);
    result = request.contains("table") ? read_table(request) : Scene(request).answer();
  } catch (const std::exception& error) {
    result = {{"error", error.what()}};
  }
  reply = result.dump(-1, ' ', false, json::error_handler_t::replace);
  return reply.c_str();
}
