// The commands that study a file without training a model.

#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/terminal.hpp"
#include "hullsvm/report.hpp"

namespace hullsvm::cli {
namespace {

/// Reads the data, calls find(data, options), and prints and draws what it returns.
template <class Find, class Draw>
auto study(const Study& command, const Find& find, const Draw& draw_result) {
  Outputs outputs(command.data);
  OutputFile* plot = outputs.open(command.plot);
  const Dataset data = read_dataset(command.data, command.read);
  auto result = find(data);
  if (plot != nullptr) plot->stage(draw_result(data, result).text_for(*command.plot));
  outputs.commit();
  if (command.json) {
    print(report_json(data, result));
  } else if (!command.quiet) {
    print(report_text(data, result));
  }
  return result;
}

}  // namespace

Exit run(const HullCommand& command) {
  const auto* reduced = std::get_if<MuMargin>(&command.options.margin);
  const auto mu = reduced != nullptr ? std::optional(reduced->mu) : std::nullopt;
  const auto figure = [&](const Dataset& data, const auto& /*result*/) {
    return command.minkowski ? draw_difference(data, mu, command.figure)
                             : draw_hulls(data, mu, command.figure);
  };
  const auto polytopes = [&](const Dataset& data) {
    Polytopes found{mu, {}, {}};
    if (mu) found.hulls = reduced_hulls(data, *mu);
    if (command.minkowski) found.difference = minkowski_difference(data, mu);
    return found;
  };
  if (mu || command.minkowski) {
    study(command, polytopes, figure);
  } else {
    study(command, class_hulls, figure);
  }
  return Exit::done;
}

Exit run(const PathCommand& command) {
  const auto find = [&](const Dataset& data) {
    return path(data, Watch(command.quiet).attach(command.options));
  };
  const auto figure = [&](const Dataset& /*data*/, const MuPath& found) {
    return draw(found, command.figure);
  };
  return exit_of(study(command, find, figure).stop_reason.has_value());
}

Exit run(const TraceCommand& command) {
  const auto find = [&](const Dataset& data) {
    return trace(data, Watch(command.quiet).attach(command.options), command.arithmetics);
  };
  const auto figure = [&](const Dataset& data, const TraceComparison& found) {
    return draw(data, found, command.figure);
  };
  return exit_of(study(command, find, figure).traces.back().end == TraceEnd::time_limit);
}

Exit run(const MercerCommand& command) {
  const Dataset data = read_dataset(command.data, command.read);
  const MercerResult result = check_mercer(data, command.options);
  print(command.json ? report_json(data, result) : report_text(data, result));
  return Exit::done;
}

Exit run(const GenerateCommand& command) {
  const std::string table = generate(command.pattern, command.options);
  if (command.output) {
    write_file(*command.output, table);
  } else {
    print(table);
  }
  return Exit::done;
}

}  // namespace hullsvm::cli
