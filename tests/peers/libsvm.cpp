#include "peers/libsvm.hpp"

#include <svm.h>

#include <array>

namespace hullsvm::testing {
namespace {

svm_parameter parameters_of(const TrainOptions& options, double tolerance) {
  svm_parameter parameters{};
  parameters.cache_size = 2000;
  parameters.eps = tolerance;
  parameters.shrinking = 1;
  if (const auto* nu = std::get_if<NuMargin>(&options.margin)) {
    parameters.svm_type = NU_SVC;
    parameters.nu = nu->nu.value();
  } else {
    const auto* soft = std::get_if<SoftMargin>(&options.margin);
    parameters.C = soft != nullptr ? soft->c.value() : 1e9;
  }
  if (options.task == Task::one_class) parameters.svm_type = ONE_CLASS;
  if (options.task == Task::regress) {
    parameters.svm_type = options.tube.nu ? NU_SVR : EPSILON_SVR;
    parameters.nu = options.tube.nu.value_or(0.5).value();
    parameters.p = options.tube.epsilon.value_or(0.1).value();
  }
  if (const auto* polynomial = std::get_if<Polynomial>(&options.kernel)) {
    parameters.kernel_type = POLY;
    parameters.gamma = polynomial->gamma.value();
    parameters.coef0 = polynomial->coef0.value();
    parameters.degree = polynomial->degree;
  } else if (const auto* rbf = std::get_if<Rbf>(&options.kernel)) {
    parameters.kernel_type = RBF;
    parameters.gamma = rbf->gamma->value();
  } else if (const auto* sigmoid = std::get_if<Sigmoid>(&options.kernel)) {
    parameters.kernel_type = SIGMOID;
    parameters.gamma = sigmoid->gamma.value();
    parameters.coef0 = sigmoid->coef0;
  }
  return parameters;
}

}  // namespace

struct Libsvm::State {
  std::vector<std::vector<svm_node>> rows;
  svm_model* model = nullptr;
  double orientation = 1;
};

Libsvm::Libsvm(const Dataset& data, const TrainOptions& options, double tolerance)
    : state_(std::make_unique<State>()) {
  std::vector<svm_node*> rows;
  std::vector<double> labels;
  for (std::size_t i = 0; i < data.rows(); ++i) {
    const RowView row = data.features.row(i);
    auto& nodes = state_->rows.emplace_back();
    for (std::size_t cell = 0; cell < row.size(); ++cell) {
      if (row.values[cell] != 0) {
        nodes.push_back({static_cast<int>(row.column(cell)) + 1, row.values[cell]});
      }
    }
    nodes.push_back({-1, 0});
    rows.push_back(nodes.data());
    labels.push_back(options.task == Task::regress ? data.targets[i] : data.labels[i]);
  }
  svm_set_print_string_function([](const char*) {});
  const svm_problem problem{static_cast<int>(rows.size()), labels.data(), rows.data()};
  const svm_parameter parameters = parameters_of(options, tolerance);
  state_->model = svm_train(&problem, &parameters);
  if (options.task == Task::classify && state_->model->label[0] != 1) state_->orientation = -1;
}

Libsvm::~Libsvm() { svm_free_and_destroy_model(&state_->model); }

double Libsvm::decision_value(std::size_t row) const {
  double value = 0;
  svm_predict_values(state_->model, state_->rows[row].data(), &value);
  return state_->orientation * value;
}

std::vector<double> Libsvm::decision_values() const {
  std::vector<double> values(state_->rows.size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = decision_value(i);
  return values;
}

}  // namespace hullsvm::testing
