// Model files against LIBSVM's own programs.

#include <fmt/format.h>

#include <iterator>
#include <sstream>

#include "support/helpers.hpp"

namespace hullsvm::testing {
namespace {

std::vector<double> numbers_in(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<double>(stream), {}};
}

/// Writes "train" and "test". A precomputed kernel is the linear one.
void write_files(const Scratch& scratch, int classes, bool precomputed) {
  Random random(11);
  const Dataset all = transformed(
      classes > 0 ? ring_of_clouds(random, 300, classes, 2) : noisy_wave(random, 300, 3),
      [](double value, std::size_t) { return value / 3 + 1; });
  constexpr std::size_t trained = 120;
  std::array<std::string, 2> texts;
  for (std::size_t i = 0; i < all.rows(); ++i) {
    std::string& text = texts[i < trained ? 0 : 1];
    text += classes > 0 ? all.classes[all.labels[i]] : fmt::format("{}", all.targets[i]);
    if (precomputed) text += fmt::format(" 0:{}", i + 1);
    const RowView row = all.features.row(i);
    for (std::size_t j = 0; j < (precomputed ? trained : row.size()); ++j) {
      text += fmt::format(" {}:{}", j + 1, precomputed ? dot(row, all.features.row(j)) : row.at(j));
    }
    text += '\n';
  }
  scratch.write("train", texts[0]);
  scratch.write("test", texts[1]);
}

}  // namespace

TEST_CASE("models pass both ways between hullsvm and LIBSVM, for every task and kernel", "[cli]") {
  const auto [classes, our_task, their_task] = GENERATE(
      table<int, std::string, std::string>({{2, "--C 2", "-s 0 -c 2"},
                                            {4, "--C 2", "-s 0 -c 2"},
                                            {3, "--nu 0.5", "-s 1"},
                                            {2, "--task one-class --nu 0.3", "-s 2 -n 0.3"},
                                            {0, "--task regress", "-s 3"},
                                            {0, "--task regress --nu 0.4", "-s 4 -n 0.4"}}));
  const auto [our_kernel, their_kernel] =
      GENERATE(table<std::string, std::string>({{"linear", "-t 0"},
                                                {"poly --degree 3 --gamma 0.5", "-t 1 -r 1"},
                                                {"rbf", "-t 2"},
                                                {"sigmoid --gamma 0.05", "-t 3 -g 0.05"},
                                                {"precomputed", "-t 4"}}));
  INFO(our_task << ' ' << our_kernel);
  const Scratch scratch;
  write_files(scratch, classes, our_kernel == "precomputed");
  const auto succeed = [&](const std::string& command) {
    const auto run = scratch.shell(command);
    INFO(command << '\n' << run.err);
    REQUIRE(run.code == 0);
    return run.out;
  };
  const auto predict = [&](const std::string& model) {
    return numbers_in(succeed("hullsvm predict " + model + " test"));
  };
  const auto predict_by_libsvm = [&](const std::string& model) {
    succeed("svm-predict test " + model + " labels");
    return numbers_in(scratch.read("labels"));
  };

  succeed("svm-train -q " + their_task + " " + their_kernel + " train theirs");
  CHECK(largest_difference(predict("theirs"), predict_by_libsvm("theirs")) < 1e-6);

  succeed("hullsvm train train -o ours --kernel " + our_kernel + " " + our_task);
  succeed("hullsvm convert ours converted --to libsvm");
  auto expected = predict("ours");
  const auto found = predict_by_libsvm("converted");
  CHECK(largest_difference(predict("converted"), found) < 1e-6);
  if (classes > 2) {
    const Model model = load_model(scratch.path("ours"));
    const auto scores =
        model.decision_values(read_queries(scratch.path("test"), model.parts().schema));
    const auto votes = [&](std::size_t row, double label) {
      return std::round(scores[row * model.values_per_row() + std::size_t(label) - 1]);
    };
    for (std::size_t i = 0; i < found.size(); ++i) {
      if (votes(i, found[i]) == votes(i, expected[i])) expected[i] = found[i];
    }
  }
  CHECK(largest_difference(expected, found) < 1e-6);

  if (classes == 2 && our_task == "--C 2" && our_kernel != "precomputed") {
    succeed("hullsvm convert ours light --to svmlight");
    for (double& label : expected) label = label == 2 ? 1 : -1;
    CHECK(predict("light") == expected);
  }
}

TEST_CASE("convert names what the other format lacks, and writes nothing wrong", "[cli]") {
  const Scratch scratch;
  write_files(scratch, 3, false);
  scratch.run("train train --C 1 --kernel rbf --scale standard -o scaled");
  scratch.run("train train --C 1 --kernel rbf --probabilities -o plain");
  CHECK_THAT(scratch.run("convert scaled out --to libsvm").err, mentions("scal"));
  CHECK_THAT(scratch.run("convert plain out --to svmlight").err, mentions("two classes"));
  CHECK_FALSE(scratch.has("out"));
  const auto run = scratch.run("convert plain out --to libsvm");
  CHECK(run.code == 0);
  CHECK_THAT(run.err, mentions("tie"));
  CHECK_THAT(run.err, mentions("probab"));
}

TEST_CASE("compressed data reads as the plain file does, and a cut one is refused", "[cli]") {
  const Scratch scratch;
  write_files(scratch, 2, false);
  const auto [program, name] =
      GENERATE(table<std::string, std::string>({{"gzip", "d.gz"}, {"bzip2", "d.bz2"}}));
  REQUIRE(scratch.shell(program + " <train >" + name + " && head -c 900 " + name + " >cut" + name)
              .code == 0);
  scratch.run("train train --C 1 -o plain");
  scratch.run("train " + name + " --C 1 -o packed");
  CHECK(scratch.read("packed") == scratch.read("plain"));
  CHECK(scratch.run("train cut" + name + " --C 1").code == 2);
}

}  // namespace hullsvm::testing
