#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "format/option_text.hpp"
#include "hullsvm/figure.hpp"
#include "hullsvm/names.hpp"
#include "support/fail.hpp"
#include "support/text.hpp"

namespace hullsvm::cli {
namespace {

/// The command as a shell would take it, without its margin options.
std::string without_margin(const std::vector<std::string>& arguments) {
  constexpr std::array<std::string_view, 6> margin{"--C",  "-C",     "--nu",
                                                   "--mu", "--loss", "--offset"};
  std::string command = "hullsvm";
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string name = arguments[i].substr(0, arguments[i].find('='));
    if (std::find(margin.begin(), margin.end(), name) == margin.end()) {
      command += ' ' + shell_word(arguments[i]);
    } else if (name == arguments[i]) {
      ++i;
    }
  }
  return command;
}

using Given = const std::string&;

/// Adds options to a command under one heading of its help.
class Group {
 public:
  Group(CLI::App& app, std::string heading) : app_(app), heading_(std::move(heading)) {}

  CLI::Option* value(Given name, Given type, Given help, const std::function<void(Given)>& take) {
    return app_.add_option_function<std::string>(name, take, help)
        ->type_name(type)
        ->group(heading_);
  }
  CLI::Option* text(Given name, Given type, Given help, Text& target) {
    return value(name, type, help, [&target](Given given) { target = given; });
  }
  template <class Target>
  void count(Given name, Given type, Given help, Target& target, std::size_t most = ~0ULL) {
    value(name, type, help, [&target, name, most](Given given) {
      target = std::min(count_of_option(name, given), most);
    });
  }
  void real(Given name, Given help, std::optional<double>& target) {
    value(name, "X", help,
          [&target, name](Given given) { target = number_of(name, given).value(); });
  }
  template <class Enum>
  CLI::Option* choice(Given name, Given help, Enum& target) {
    return value(name, "", help, [&target](Given given) { target = from_name<Enum>(given); })
        ->check(
            CLI::IsMember(std::vector<std::string>(names_of<Enum>.begin(), names_of<Enum>.end())));
  }
  void flag(Given name, Given help, bool& target) {
    app_.add_flag(name, target, help)->group(heading_);
  }
  void flag(Given name, Given help, const std::function<void()>& take) {
    app_.add_flag_callback(name, take, help)->group(heading_);
  }

 private:
  CLI::App& app_;
  std::string heading_;
};

void add_data(CLI::App& app, std::string& path, ReadOptions& read) {
  app.add_option("DATA", path, "A table or a sparse file; - is standard input")
      ->required()
      ->type_name("");
  Group group(app, "Data");
  group.text("--label", "COLUMN", "By name, or by number from 1 (default: the last)", read.label);
  group.value("--features", "A,B", "Default: all other columns",
              [&](Given text) { read.features = list_of(text); });
  group.text("--weight", "COLUMN", "Row weights", read.weight);
  group.value("--classes", "NEG,POS", "Leave other rows out",
              [&](Given text) { read.classes = list_of(text); });
  group.flag("--drop-missing", "Leave out rows with missing values", read.drop_missing);
  group.flag("--header", "The first row names the columns", [&] { read.header = true; });
  group.flag("--no-header", "The first row is data", [&] { read.header = false; });
  group.value("--delimiter", "CHAR", "One character, tab or space",
              [&](Given text) { read.delimiter = delimiter_of(text); });
  group.value("--decimal", "CHAR", "The decimal mark, . or ,",
              [&](Given text) { read.decimal = decimal_of(text); });
  group.text("--encoding", "NAME", "Default: UTF-8", read.encoding);
  group.flag("--as-doubles", "Round the input to doubles first", read.as_doubles);
}

void add_threads(Group& group, std::optional<int>& threads) {
  group.value("--threads", "N", "Default: every core", [&](Given text) {
    constexpr std::size_t most = 4096;
    threads = static_cast<int>(std::min(count_of_option("--threads", text), most));
    if (threads == 0) fail("--threads must be at least 1.");
  });
}

class Parser {
 public:
  Parser() {
    app_.set_version_flag("--version", "hullsvm " HULLSVM_VERSION);
    app_.require_subcommand(0, 1);
    app_.get_formatter()->column_width(34);
    add_train();
    add_tune();
    add_predict();
    add_convert();
    add_verify();
    add_hull();
    add_trace();
    add_path();
    add_mercer();
    add_generate();
    add_exercise();
  }

  Command parse(const std::vector<std::string>& arguments) {
    train_.retry = without_margin(arguments);
    std::vector<std::string> reversed(arguments.rbegin(), arguments.rend());
    try {
      app_.parse(reversed);
    } catch (const CLI::CallForHelp&) {
      return Notice{app_.help()};
    } catch (const CLI::CallForVersion& version) {
      return Notice{version.what() + std::string("\n")};
    } catch (const CLI::ParseError& error) {
      const auto chosen = app_.get_subcommands();
      fail("{}. See `hullsvm {}--help`.", error.what(),
           chosen.empty() ? "" : chosen[0]->get_name() + " ");
    }
    if (!command_) fail("give a command, as in `hullsvm train data.csv`. See `hullsvm --help`.");
    return *command_;
  }

 private:
  template <class Kind>
  CLI::App& add_command(Given name, Given help, Kind& command) {
    return *app_.add_subcommand(name, help)->callback([this, &command] {
      if constexpr (std::is_base_of_v<Study, Kind>) {
        if (std::is_same_v<Kind, TuneCommand> && !kernel_.name) kernel_.name = "rbf";
        command.options.kernel = kernel_.meaning();
        command.options.margin = margin_.meaning(command.options.task);
        command.options.tube = margin_.tube(command.options.task);
        command.read.task = command.options.task;
        command.read.beyond_doubles = command.options.exact;
        if (command.plot) check_figure_path(*command.plot);
      }
      command_ = command;
    });
  }

  void add_margin(CLI::App& app, TrainOptions& options) {
    Group group(app, "Margin (default: hard)");
    group.text("-C,--C", "X", "The cost of slack", margin_.c);
    group.text("--nu", "X", "At most this share of rows have slack", margin_.nu);
    group.text("--mu", "X", "The cap on each row's weight in its hull", margin_.mu);
    group.text("--loss", "", "With --C", margin_.loss)->check(CLI::IsMember({"hinge", "squared"}));
    group.choice("--offset", "With --nu or --mu", options.offset);
    add_class_weights(group, options);
  }

  static void add_class_weights(Group& group, TrainOptions& options) {
    group.value("--class-weight", "A=2,B=1", "Or: balanced",
                [&](Given text) { options.class_weights = class_weights_of(text); });
  }

  Group add_task(CLI::App& app, TrainOptions& options, Given folds_help) {
    Group group(app, "Task (default: classify)");
    group.choice("--task", "", options.task);
    group.text("--epsilon", "X", "Regression: half the height of the tube", margin_.epsilon);
    group.flag("--probabilities", "Calibrate them on held-out folds", options.probabilities);
    group.count("--cv", "K", folds_help, options.folds);
    group.count("--seed", "N", "For the folds (default: 1)", options.seed);
    return group;
  }

  void add_kernel_kind(Group& group, TrainOptions& options) {
    group.text("--kernel", "", "", kernel_.name)
        ->check(CLI::IsMember({"linear", "poly", "rbf", "sigmoid", "precomputed"}));
    group.text("--degree", "N", "Default: 2", kernel_.degree);
    group.text("--coef0", "X", "Default: 1 for poly, 0 for sigmoid", kernel_.coef0);
    group.choice("--scale", "Scale each column first; minmax is to [-1, 1]", options.scale);
  }

  void add_kernel(CLI::App& app, TrainOptions& options) {
    Group group(app, "Kernel (default: linear)");
    add_kernel_kind(group, options);
    group.text("--gamma", "X", "Default: 1 for poly, else 1 / the sum of the column variances",
               kernel_.gamma);
    group.text("--sigma", "X", "RBF: gamma = 1 / (2 sigma^2)", kernel_.sigma);
  }

  static void add_effort(CLI::App& app, TrainOptions& options) {
    Group group(app, "Effort");
    group.real("--tol", "Default: 1e-3, or full precision for small problems", options.tolerance);
    group.real("--max-seconds", "Then stop with the best so far", options.max_seconds);
    group.count("--max-iterations", "N", "Likewise", options.max_iterations);
    add_threads(group, options.threads);
    group.count("--memory", "MB", "For cached kernel values (default: 1024)",
                options.memory_megabytes);
  }

  static Group add_output(CLI::App& app, Study& study) {
    Group group(app, "Output");
    group.flag("--json", "Print one JSON object", study.json);
    group.text("--plot", "FILE", "Draw a figure, as .svg or .tex", study.plot);
    group.real("--azimuth", "For three columns: the view's angle in degrees", study.figure.azimuth);
    group.real("--elevation", "Likewise, above the floor", study.figure.elevation);
    group.flag("--quiet", "Print no report and no progress", study.quiet);
    return group;
  }

  void add_train() {
    CLI::App& app = add_command("train", "Find the model and report it", train_);
    TrainOptions& options = train_.options;
    add_task(app, options, "Also cross-validate with so many folds");
    add_margin(app, options);
    add_kernel(app, options);
    Group route(app, "Route");
    route.flag("--exact", "Give fractions, for the numbers as written", options.exact);
    route.count("--digits", "N", "Give so many digits; this works for RBF too", options.digits);
    options.finds_contact = true;
    route.flag("--check", "Solve by both routes and compare", options.check);
    route.choice("--solver", "The hulls' nearest pair, or the quadratic program", options.solver);
    route.choice("--algorithm", "For the nearest pair", options.algorithm);
    add_data(app, train_.data, train_.read);
    add_effort(app, options);
    Group output = add_output(app, train_);
    output.text("-o,--output", "MODEL", "Save the model", train_.model);
    output.text("--certificate", "FILE", "Save the proof, for `hullsvm verify`",
                train_.certificate);
  }

  void add_tune() {
    CLI::App& app = add_command("tune", "Search for C and gamma by cross-validation", tune_);
    TrainOptions& options = tune_.options;
    options.scale = Scale::standard;
    Group task = add_task(app, options, "The number of folds (default: 5)");
    task.text("--nu", "X", "Regression: in place of --epsilon", margin_.nu);
    add_class_weights(task, options);
    Group grid(app, "Grid (default: the RBF kernel on standardised columns)");
    grid.value("-C,--C", "A,B", "Default: 1/16 to 1024, times the targets' spread",
               [&](Given text) { tune_.cs = numbers_of("--C", text); });
    grid.value("--gamma", "A,B", "Default: 1/64 to 64 times the usual gamma",
               [&](Given text) { tune_.gammas = numbers_of("--gamma", text); });
    add_kernel_kind(grid, options);
    add_data(app, tune_.data, tune_.read);
    add_effort(app, options);
    add_output(app, tune_).text("-o,--output", "MODEL", "Save the best model", tune_.model);
  }

  void add_convert() {
    CLI::App& app = add_command("convert", "Write a model in another tool's format", convert_);
    app.add_option("MODEL", convert_.model, "In any of the formats")->required()->type_name("");
    app.add_option("OUT", convert_.output, "The file to write")->required()->type_name("");
    Group(app, "Options").choice("--to", "The format", convert_.format)->required();
  }

  void add_predict() {
    CLI::App& app = add_command("predict", "Print one label for each row", predict_);
    app.add_option("MODEL", predict_.model, "From hullsvm, LIBSVM or SVMlight")
        ->required()
        ->type_name("");
    add_data(app, predict_.data, predict_.read);
    Group output(app, "Output");
    output.flag("--scores", "Add the decision value, or each class's score, after a tab",
                predict_.scores);
    output.flag("--probabilities", "Add each class's probability", predict_.probabilities);
    output.flag("--json", "Print one JSON object", predict_.json);
    output.flag("--quiet", "Do not print the accuracy", predict_.quiet);
    add_threads(output, predict_.threads);
  }

  void add_verify() {
    CLI::App& app = add_command("verify", "Check a certificate against the data", verify_);
    app.add_option("CERTIFICATE", verify_.certificate, "From `hullsvm train --certificate`")
        ->required()
        ->type_name("");
    app.add_option("DATA", verify_.data, "It is read as it was for training")
        ->required()
        ->type_name("");
    Group output(app, "Output");
    output.flag("--json", "Print one JSON object", verify_.json);
    output.flag("--quiet", "Answer by the exit code alone", verify_.quiet);
  }

  void add_hull() {
    CLI::App& app = add_command("hull", "List the vertices and facets of each class's hull", hull_);
    hull_.options.exact = true;
    Group shapes(app, "Polytopes, in up to three columns");
    shapes.text("--mu", "X", "The hulls reduced to weights of at most this", margin_.mu);
    shapes.flag("--minkowski", "The positive hull minus the negative one", hull_.minkowski);
    add_data(app, hull_.data, hull_.read);
    add_output(app, hull_);
  }

  void add_trace() {
    CLI::App& app = add_command("trace", "Show each step of an algorithm, with its bounds", trace_);
    TrainOptions& options = trace_.options;
    options.algorithm = Algorithm::gilbert;
    trace_.arithmetics = {Arithmetic::float64};
    Group steps(app, "Steps");
    steps.choice("--algorithm", "Default: gilbert", options.algorithm);
    app.add_option_function<std::vector<std::string>>(
           "--arithmetic",
           [&](const auto& names) {
             trace_.arithmetics.clear();
             for (const std::string& name : names) {
               trace_.arithmetics.push_back(from_name<Arithmetic>(name));
             }
           },
           "float, double (default), digits50 or exact; several are compared")
        ->delimiter(',')
        ->type_name("A,B")
        ->group("Steps");
    steps.count("--max-iterations", "N", "Default: 100", options.max_iterations);
    steps.real("--tol", "End when the bounds are this close, relatively", options.tolerance);
    steps.real("--max-seconds", "Then stop", options.max_seconds);
    add_margin(app, options);
    add_kernel(app, options);
    add_data(app, trace_.data, trace_.read);
    add_output(app, trace_)
        .value("--step", "K", "Draw only the state after this step",
               [&](Given text) { trace_.figure.frames = {2 * count_of_option("--step", text)}; });
  }

  void add_path() {
    CLI::App& app = add_command("path", "Follow the nearest pair exactly through every mu", path_);
    path_.options.exact = true;
    add_kernel(app, path_.options);
    add_data(app, path_.data, path_.read);
    Group(app, "Effort")
        .real("--max-seconds", "Then stop with the path so far", path_.options.max_seconds);
    add_output(app, path_);
  }

  void add_mercer() {
    CLI::App& app =
        add_command("mercer", "Tell whether the kernel matrix is positive semidefinite", mercer_);
    add_kernel(app, mercer_.options);
    add_data(app, mercer_.data, mercer_.read);
    Group(app, "Effort").real("--max-seconds", "Then give up", mercer_.options.max_seconds);
    Group(app, "Output").flag("--json", "Print one JSON object", mercer_.json);
  }

  void add_generate() {
    CLI::App& app = add_command("generate", "Make seeded data for demonstrations", generate_);
    Group(app, "Positionals")
        .choice("KIND", "The last three are traps for floating point", generate_.pattern)
        ->required();
    Group group(app, "Options");
    group.count("--rows", "N", "Default: 100", generate_.options.rows);
    group.count("--seed", "N", "Default: 1", generate_.options.seed);
    group.count("--columns", "N", "For blobs and offset (default: 2)", generate_.options.columns);
    group.real("--noise", "The spread; for a checkerboard, the share of flipped labels",
               generate_.options.noise);
    group.text("-o,--output", "FILE", "Default: standard output", generate_.output);
  }

  void add_exercise() {
    CLI::App& app = add_command("exercise", "Make and mark homework", exercise_);
    Group make(app, "Making");
    make.choice("--kind", "Default: pair", exercise_.kind);
    make.count("--seed", "N", "Of the first variant (default: 1)", exercise_.seed);
    make.count("--count", "N", "Variants, with consecutive seeds (default: 1)", exercise_.count);
    auto* sheet =
        make.text("-o,--output", "FILE", "The sheet, as .html, .tex or .txt", exercise_.sheet);
    auto* solutions =
        make.text("--solutions", "FILE", "The solution sheet, likewise", exercise_.solutions);
    Group mark(app, "Marking");
    mark.text("--mark", "FILE", "A table: student,kind,seed,p1,p2,q1,q2,w1,w2,b,distance_squared",
              exercise_.answers)
        ->excludes(sheet, solutions);
    mark.text("--encoding", "NAME", "Default: UTF-8", exercise_.read.encoding);
    mark.flag("--json", "Print the marks as one JSON object", exercise_.json);
  }

  CLI::App app_{"Support vector machines from the nearest points of two convex hulls.", "hullsvm"};
  KernelText kernel_;
  MarginText margin_;
  TrainCommand train_;
  TuneCommand tune_;
  ConvertCommand convert_;
  PredictCommand predict_;
  VerifyCommand verify_;
  HullCommand hull_;
  TraceCommand trace_;
  PathCommand path_;
  MercerCommand mercer_;
  GenerateCommand generate_;
  ExerciseCommand exercise_;
  std::optional<Command> command_;
};

}  // namespace

Command parse_arguments(const std::vector<std::string>& arguments) {
  return Parser().parse(arguments);
}

}  // namespace hullsvm::cli
