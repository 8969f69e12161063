#include <iostream>

#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/terminal.hpp"
#include "support/fail.hpp"
#include "support/input_file.hpp"

namespace hullsvm::cli {
namespace {

SheetFormat format_of(const std::filesystem::path& path) {
  if (path.extension() == ".html") return SheetFormat::html;
  if (path.extension() == ".tex") return SheetFormat::latex;
  if (path.extension() == ".txt") return SheetFormat::text;
  fail("cannot write {}: a sheet's name must end in .html, .tex or .txt.", path.string());
}

void mark(const ExerciseCommand& command) {
  const auto file = *command.answers == "-" ? nullptr : open_input(*command.answers);
  const auto marks =
      mark_answers(file ? *file : std::cin, *command.answers, command.kind, command.read);
  print(command.json ? report_json(marks) : report_text(marks));
}

void make_sheets(const ExerciseCommand& command) {
  constexpr std::size_t most = 2000;
  if (command.count < 1 || command.count > most) fail("--count must be from 1 to {}.", most);
  Outputs outputs("");
  OutputFile* sheet = outputs.open(command.sheet);
  OutputFile* solutions = outputs.open(command.solutions);
  std::vector<Exercise> exercises;
  for (std::size_t k = 0; k < command.count; ++k) {
    exercises.push_back(make_exercise(command.kind, command.seed + k));
  }
  if (sheet != nullptr) sheet->stage(exercise_sheet(exercises, format_of(*command.sheet), false));
  if (solutions != nullptr) {
    solutions->stage(exercise_sheet(exercises, format_of(*command.solutions), true));
  }
  outputs.commit();
  if (sheet == nullptr) print(exercise_sheet(exercises, SheetFormat::text, false));
}

}  // namespace

Exit run(const ExerciseCommand& command) {
  (command.answers ? mark : make_sheets)(command);
  return Exit::done;
}

}  // namespace hullsvm::cli
