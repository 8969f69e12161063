// Reading a million rows, beside LIBLINEAR's own reader.
//
// Each program runs as a process. LIBLINEAR is given C = 0, which it refuses just after it has read
// the file. hullsvm runs its whole hard margin, and its report says how much of that was reading.

#include <fmt/os.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>

#include "hullsvm/files.hpp"
#include "support/problems.hpp"
#include "timing.hpp"

namespace hullsvm::testing {
namespace {

constexpr std::size_t rows = 1'000'000;

/// Returns the command's peak memory in bytes.
double run(const std::string& command) {
  if (fork() == 0) _exit(execl("/bin/sh", "sh", "-c", ("exec " + command).c_str(), nullptr));
  int status = 0;
  rusage usage{};
  wait3(&status, 0, &usage);
  if (WEXITSTATUS(status) == 127) throw std::runtime_error("cannot run " + command);
  return 1024.0 * static_cast<double>(usage.ru_maxrss);
}

void write_files(std::size_t columns, int digits) {
  auto table = fmt::output_file("rows.csv");
  auto sparse = fmt::output_file("rows.svm");
  Random random(1);
  for (std::size_t i = 0; i < rows; ++i) {
    const int label = i % 2 == 0 ? 1 : -1;
    sparse.print("{}", label);
    for (std::size_t j = 0; j < columns; ++j) {
      const double value = random.normal() + 5 * label;
      table.print("{:.{}g},", value, digits);
      sparse.print(" {}:{:.{}g}", j + 1, value, digits);
    }
    table.print("{}\n", label);
    sparse.print("\n");
  }
}

void compare(std::size_t columns, int digits) {
  write_files(columns, digits);
  const double theirs =
      median_seconds([] { run("liblinear-train -c 0 rows.svm > out 2>&1"); }, 1.5);
  for (const std::string file : {"rows.csv", "rows.svm"}) {
    std::vector<double> times;
    double memory = 0;
    for (int repeat = 0; repeat < 5; ++repeat) {
      memory = run(fmt::format("'{}' train {} --json > out", HULLSVM_PROGRAM, file));
      const std::string report = read_file("out");
      constexpr std::string_view key = "\"read\":";
      times.push_back(std::stod(report.substr(report.find(key) + key.size())));
    }
    std::sort(times.begin(), times.end());
    const auto allowed =
        static_cast<double>(std::filesystem::file_size(file) + 2 * rows * columns * sizeof(double));
    fmt::print("| {} | {} | {} | {:.3f} | {:.3f} | {:.1f} | {:.0f} | {:.0f} |\n", file.substr(5),
               columns, digits, times[2], theirs, theirs / times[2], memory / 1e6, allowed / 1e6);
    std::fflush(stdout);
  }
}

}  // namespace
}  // namespace hullsvm::testing

int main() {
  namespace fs = std::filesystem;
  const fs::path folder = fs::temp_directory_path() / fmt::format("hullsvm-bench-{}", getpid());
  fs::create_directory(folder);
  fs::current_path(folder);
  fmt::print(
      "| Format | Columns | Digits | hullsvm, s | LIBLINEAR, s | Times faster | Peak MB | File + 2 "
      "x data, MB |\n"
      "|---|--:|--:|--:|--:|--:|--:|--:|\n");
  std::fflush(stdout);
  for (const std::size_t columns : {2U, 10U}) {
    for (const int digits : {6, 17}) hullsvm::testing::compare(columns, digits);
  }
  fs::remove_all(folder);
}
