// SVMlight has one function. Its header gives a value on each line, in a fixed order.

#include "format/peer_models.hpp"
#include "support/fail.hpp"
#include "support/limits.hpp"

namespace hullsvm {

ModelParts read_svmlight_model(std::string_view text) {
  take_line(text);
  const auto next = [&] {
    const std::string_view line = take_line(text);
    return trim(line.substr(0, line.find('#')));
  };
  PeerKernel kernel;
  kernel.kind = peer_count(next(), limits::degree);
  if (kernel.kind > 3) fail("its kernel is defined in another program's code.");
  kernel.degree = peer_count(next(), limits::degree);
  const double rbf_gamma = peer_number(next());
  const double factor = peer_number(next());
  kernel.gamma = kernel.kind == 2 ? rbf_gamma : factor;
  kernel.coef0 = peer_number(next());
  next();  // The custom kernel's parameter.
  const std::size_t features = peer_count(next(), limits::columns);
  next();  // The number of training rows.
  const std::size_t rows = std::max<std::size_t>(peer_count(next(), limits::rows), 1) - 1;

  ModelParts parts;
  parts.classes = {"-1", "1"};
  parts.kernel = kernel.meaning();
  DecisionFunction& f = parts.functions.emplace_back();
  f.b = -peer_number(next());
  f.coefficients = read_support_lines(text, rows, 1, parts);
  f.rows = all_indices(rows);
  if (const Matrix& x = *parts.support_rows; features > x.columns()) {
    parts.schema.features = features;
    parts.support_rows = x.with_cells(features, {x.indices().begin(), x.indices().end()},
                                      {x.values().begin(), x.values().end()});
  }
  return parts;
}

Conversion write_svmlight_model(const ModelParts& parts) {
  const PeerKernel kernel = peer_kernel(parts.kernel);
  if (parts.classes.size() > 2) {
    fail("SVMlight's format has no place for more than two classes, and this model has {}.",
         parts.classes.size());
  }
  if (kernel.kind == 4) fail("SVMlight's format has no precomputed kernel.");
  if (parts.schema.index_base == 0) {
    fail("SVMlight's format has no feature 0. Number the features from 1, and train again.");
  }
  const std::vector<SupportLine> lines = support_lines(parts, "SVMlight");
  Conversion result{
      fmt::format("SVM-light Version V6.02\n{0} # kernel\n{1} # degree\n{2} # RBF's gamma\n"
                  "{2} # factor\n{3} # constant\nempty# custom kernel\n{4} # features\n"
                  "{5} # training rows, at least\n{6} # support rows and one\n{7} # threshold\n",
                  kernel.kind, kernel.degree, kernel.gamma, kernel.coef0, parts.schema.features,
                  lines.size(), lines.size() + 1, -parts.functions[0].b),
      common_notes(parts)};
  auto& [text, notes] = result;
  for (const auto& line : lines)
    text += fmt::format("{}{} #\n", line.coefficients[0].value, line.cells);
  if (parts.task == Task::regress) {
    notes.emplace_back(
        "SVMlight's format does not record the task: its decision values are the predicted "
        "targets.");
  } else if (parts.classes != std::vector<std::string>{"-1", "1"}) {
    notes.push_back(fmt::format(
        "SVMlight's format has no labels: a positive value means {}, and a negative one {}.",
        quote(parts.classes[1]), quote(parts.classes[0])));
  }
  if (parts.functions[0].calibration) notes.emplace_back("SVMlight's format has no probabilities.");
  return result;
}

}  // namespace hullsvm
