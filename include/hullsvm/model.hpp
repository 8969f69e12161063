#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "hullsvm/dataset.hpp"
#include "hullsvm/kernel.hpp"
#include "hullsvm/scaling.hpp"

namespace hullsvm {

template <class Scalar>
struct Plane {
  std::vector<Scalar> w;
  Scalar b{};
};

/// The log-odds of the positive class are slope * f(x) + offset.
struct Calibration {
  double slope = 0;
  double offset = 0;
};

/// f(x) = b plus either w.x or a sum over support rows.
struct DecisionFunction {
  double b = 0;

  /// Linear kernel: the plane in the data's own units. Its exact form, if known, decides the
  /// rows that doubles cannot.
  std::vector<double> w;
  std::vector<Index> w_columns;  ///< As Solution::columns.
  std::optional<Plane<Rational>> exact_plane;

  /// Positions among the model's support rows, each with alpha * y.
  std::vector<Index> rows;
  std::vector<double> coefficients;

  std::optional<Calibration> calibration;
};

/// All that a model file holds.
struct ModelParts {
  Task task = Task::classify;
  std::vector<std::string> classes;  ///< None for regression; "-1" and "1" for one class.
  Schema schema;
  Kernel kernel;
  bool stopped_early = false;
  Ties ties = Ties::by_values;

  /// One for each pair of classes, in the order (0, 1), (0, 2), ..., (1, 2), ..., with the later
  /// class positive. The other tasks have one.
  std::vector<DecisionFunction> functions;

  /// After scaling. A precomputed kernel keeps one number for each, the column that holds its
  /// values. A linear model has them only where they are shorter than its planes.
  std::optional<Matrix> support_rows;
  std::optional<Scaling> scaling;
};

/// A trained model. It is immutable, cheap to copy and safe to share between threads.
/// Results with several numbers for each row hold one row after another.
class Model {
 public:
  /// Throws Error if the parts do not fit together.
  explicit Model(ModelParts parts);

  const ModelParts& parts() const;

  /// f(x): the predicted target, or positive for the positive class and inside the one class.
  /// Throws Error for more than two classes.
  double decision_value(RowView row) const;

  /// 1, or the number of classes if there are more than two.
  std::size_t values_per_row() const;
  /// f(x), or else each class's score: its votes, plus less than 1/3 for its decision values.
  std::vector<double> decision_values(const Matrix& rows) const;
  std::vector<double> decision_values(const Dataset& data) const;
  /// The value of each of parts().functions.
  std::vector<double> pair_values(const Matrix& rows) const;

  /// The position in parts().classes that one row's decision values stand for.
  Index class_of(std::span<const double> values) const;
  const std::string& label_of(double decision_value) const;
  /// Labels, or predicted targets as text.
  std::vector<std::string> predict(const Dataset& data) const;

  /// One for each class; the predicted class has the largest. Throws Error unless the model was
  /// trained with TrainOptions::probabilities.
  std::vector<double> probabilities(const Dataset& data) const;

 private:
  struct Prepared;
  std::shared_ptr<const Prepared> prepared_;
};

/// The text of a model file. Throws Error for a CustomKernel.
std::string serialize(const Model& model);
/// Also reads the models of LIBSVM and SVMlight.
Model parse_model(std::string_view text, const std::string& name);

void save_model(const Model& model, const std::filesystem::path& path);
Model load_model(const std::filesystem::path& path);

enum class ModelFormat { libsvm, svmlight, hullsvm };

struct Conversion {
  std::string text;
  std::vector<std::string> notes;  ///< How the other tool's use of it differs.
};

/// Throws Error, naming what is missing, if the format cannot express the model.
Conversion convert(const Model& model, ModelFormat format);

}  // namespace hullsvm
