#pragma once

#include <filesystem>
#include <memory>
#include <optional>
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

/// All that a model file holds.
struct ModelParts {
  std::vector<std::string> classes;  ///< Negative, then positive.
  Schema schema;

  Kernel kernel;
  bool stopped_early = false;
  double b = 0;

  /// Linear kernel: the plane in the data's own units. Its exact form, if known, decides the
  /// rows that doubles cannot.
  std::vector<double> w;
  std::vector<Index> w_columns;  ///< As Solution::columns.
  std::optional<Plane<Rational>> exact_plane;

  /// Other kernels: the support rows after scaling, each with alpha * y. A precomputed kernel
  /// keeps one number for each, the column that holds its values.
  std::optional<Scaling> scaling;
  Matrix support_rows;
  std::vector<double> coefficients;
};

/// A trained classifier. It is immutable, cheap to copy and safe to share between threads.
class Model {
 public:
  /// Throws Error if the parts do not fit together.
  explicit Model(ModelParts parts);

  const ModelParts& parts() const;

  /// Positive for the positive class.
  double decision_value(RowView row) const;
  std::vector<double> decision_values(const Matrix& rows) const;
  std::vector<double> decision_values(const Dataset& data) const;

  const std::string& label_of(double decision_value) const;
  std::vector<std::string> predict(const Dataset& data) const;

 private:
  struct Prepared;
  std::shared_ptr<const Prepared> prepared_;
};

/// The text of a model file. Throws Error for a CustomKernel.
std::string serialize(const Model& model);
Model parse_model(std::string_view text, const std::string& name);

void save_model(const Model& model, const std::filesystem::path& path);
Model load_model(const std::filesystem::path& path);

}  // namespace hullsvm
