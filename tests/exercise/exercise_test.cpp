#include "hullsvm/exercise.hpp"

#include <sstream>

#include "support/helpers.hpp"

namespace hullsvm::testing {
namespace {

StudentAnswer answer_by_qp(const Exercise& exercise) {
  TrainOptions options = exercise.fit.options;
  options.solver = Solver::qp;
  const auto s = *train(exercise.data, options).exact;
  return {s.positive_point, s.negative_point, s.w, s.b, s.distance_squared};
}

}  // namespace

TEST_CASE("the QP route's answers are marked right, and each slip is named", "[exercise]") {
  const ExerciseKind kind =
      GENERATE(ExerciseKind::pair, ExerciseKind::reduced, ExerciseKind::overlap);
  for (unsigned seed = 0; seed < 40; ++seed) {
    INFO("seed " << seed);
    const Exercise exercise = make_exercise(kind, seed);
    const StudentAnswer right = answer_by_qp(exercise);
    CHECK(faults_of(exercise, right).empty());
    const auto fault = [&](auto slip) {
      StudentAnswer answer = right;
      slip(answer);
      return faults_of(exercise, answer).at(0);
    };
    CHECK_THAT(fault([](auto& a) { (*a.p)[0] += 20; }), mentions("outside the positive"));
    if (kind == ExerciseKind::overlap) continue;
    CHECK(denominator(*right.distance_squared) <= 13);
    CHECK_THAT(fault([](auto& a) { *a.b += 1; }), mentions("halfway"));
    CHECK_THAT(fault([](auto& a) { a.w = {2 * (*a.w)[0], 2 * (*a.w)[1]}; }), mentions("length"));
    CHECK_THAT(fault([](auto& a) { a.w = {-(*a.w)[1], (*a.w)[0]}; }), mentions("parallel"));
    CHECK_THAT(fault([](auto& a) { a.q.reset(); }), mentions("q is missing"));
  }
}

TEST_CASE("any pair between parallel edges is right, and a longer one is not", "[exercise]") {
  Exercise exercise{
      ExerciseKind::pair, 0, from_text("0,0,a\n0,4,a\n-1,2,a\n2,0,b\n2,4,b\n3,2,b\n"), {}};
  exercise.fit = train(exercise.data, {.exact = true});
  StudentAnswer answer{fractions({"2", "7/3"}), fractions({"0", "7/3"}), fractions({"1", "0"}),
                       Rational(-1), Rational(4)};
  CHECK(faults_of(exercise, answer).empty());
  answer.q = fractions({"0", "2"});
  CHECK_THAT(faults_of(exercise, answer).at(0), mentions("not nearest"));
}

TEST_CASE("a class's answers are marked from one file, whatever one student typed", "[exercise]") {
  const auto p = *answer_by_qp(make_exercise(ExerciseKind::overlap, 5)).p;
  std::istringstream table("\xEF\xBB\xBFHomework 3\r\nStudent;Kind;Seed;p1;p2\r\nA;overlap;5;" +
                           p[0].str() + ";" + p[1].str() +
                           "\r\nB;overlap;5;one;2\r\n;;;;\r\nC;overlap;;1,5;2\r\n");
  const auto marks = mark_answers(table, "f", ExerciseKind::pair);
  REQUIRE(marks.size() == 3);
  CHECK(marks[0].faults.empty());
  CHECK_THAT(marks[1].faults.at(0), mentions("p1 is \"one\""));
  CHECK_THAT(marks[2].faults.at(0), mentions("seed"));
}

TEST_CASE("sheets and figures compile in LaTeX, alone and as input", "[exercise]") {
  const Scratch scratch;
  scratch.write("d.csv",
                "50%_a$,\"#{~^\\}\",c\n0,0,\"<b>&\"\"\"\n1,1,\xC3\xA9\xE5\xAD\x97\xC2\xAB\n");
  scratch.write("paper.tex",
                "\\documentclass{article}\\usepackage{tikz}\\begin{document}\\input{p}After.\\end{"
                "document}\n");
  REQUIRE(scratch.run("train d.csv --plot p.tex").code == 0);
  REQUIRE(scratch.run("exercise --count 2 -o sheet.tex --solutions solutions.tex").code == 0);
  for (const std::string name : {"p", "paper", "sheet", "solutions"}) {
    const auto run = scratch.shell("pdflatex -halt-on-error -interaction=nonstopmode " + name);
    INFO(run.out);
    CHECK(run.code == 0);
  }
  CHECK_THAT(scratch.shell("pdftotext paper.pdf -").out, mentions("<b>&\"") && mentions("After."));
}

}  // namespace hullsvm::testing
