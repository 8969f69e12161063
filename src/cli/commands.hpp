#pragma once

#include <optional>
#include <string>
#include <variant>

#include "hullsvm/dataset.hpp"
#include "hullsvm/exercise.hpp"
#include "hullsvm/figure.hpp"
#include "hullsvm/generate.hpp"
#include "hullsvm/options.hpp"

namespace hullsvm::cli {

enum class Exit {
  done = 0,
  check_failed = 1,
  bad_input = 2,
  overlap = 3,
  stopped = 4,
  interrupted = 130
};

/// What the commands that study one data file have in common.
struct Study {
  std::string data;
  ReadOptions read;
  TrainOptions options;
  std::optional<std::string> plot;
  FigureOptions figure;
  bool json = false;
  bool quiet = false;
};

struct TrainCommand : Study {
  std::optional<std::string> model;
  std::optional<std::string> certificate;
  std::string retry;  ///< This command without its margin options.
};

struct TuneCommand : Study {
  std::optional<std::string> model;
  std::vector<double> cs, gammas;
};

struct ConvertCommand {
  std::string model;
  std::string output;
  ModelFormat format = ModelFormat::libsvm;
};

struct HullCommand : Study {
  bool minkowski = false;
};

struct TraceCommand : Study {
  std::vector<Arithmetic> arithmetics;
};

struct PathCommand : Study {};
struct MercerCommand : Study {};

struct ExerciseCommand {
  ExerciseKind kind = ExerciseKind::pair;
  std::uint64_t seed = 1;
  std::size_t count = 1;
  std::optional<std::string> sheet, solutions, answers;
  ReadOptions read;
  bool json = false;
};

struct GenerateCommand {
  Pattern pattern = Pattern::blobs;
  GenerateOptions options;
  std::optional<std::string> output;
};

struct PredictCommand {
  std::string model;
  std::string data;
  ReadOptions read;
  std::optional<int> threads;
  bool scores = false;
  bool probabilities = false;
  bool json = false;
  bool quiet = false;
};

struct VerifyCommand {
  std::string certificate;
  std::string data;
  bool json = false;
  bool quiet = false;
};

/// Text to print, such as the help.
struct Notice {
  std::string text;
};

using Command = std::variant<Notice, TrainCommand, TuneCommand, ConvertCommand, HullCommand,
                             TraceCommand, PathCommand, MercerCommand, GenerateCommand,
                             ExerciseCommand, PredictCommand, VerifyCommand>;

/// Throws Error on bad usage.
Command parse_arguments(const std::vector<std::string>& arguments);

Exit run(const TrainCommand& command);
Exit run(const TuneCommand& command);
Exit run(const ConvertCommand& command);
Exit run(const HullCommand& command);
Exit run(const TraceCommand& command);
Exit run(const PathCommand& command);
Exit run(const MercerCommand& command);
Exit run(const GenerateCommand& command);
Exit run(const ExerciseCommand& command);
Exit run(const PredictCommand& command);
Exit run(const VerifyCommand& command);

}  // namespace hullsvm::cli
