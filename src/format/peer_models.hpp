#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "hullsvm/model.hpp"
#include "support/numeric.hpp"
#include "support/text.hpp"

// The model files of LIBSVM and SVMlight: a header, then a line for each support row.
namespace hullsvm {

ModelParts read_libsvm_model(std::string_view text);
ModelParts read_svmlight_model(std::string_view text);
Conversion write_libsvm_model(const ModelParts& parts);
Conversion write_svmlight_model(const ModelParts& parts);

/// Any fault becomes an Error that names the file.
Model read_peer_model(std::string_view text, const std::string& name,
                      ModelParts (*read)(std::string_view));

/// These throw Error for other text.
double peer_number(std::string_view word);
std::size_t peer_count(std::string_view word, std::size_t largest);

/// `kind` is 0 for linear, 1 for polynomial, 2 for RBF, 3 for sigmoid and 4 for precomputed.
struct PeerKernel {
  std::size_t kind = 0;
  std::size_t degree = 1;
  double gamma = 1;
  double coef0 = 1;

  Kernel meaning() const;
};
PeerKernel peer_kernel(const Kernel& kernel);

/// Reads `count` lines of `width` coefficients and a sparse row into the parts' support rows and
/// schema, and returns the coefficients. The kernel must be set.
std::vector<double> read_support_lines(std::string_view text, std::size_t count, std::size_t width,
                                       ModelParts& parts);

/// A support row as " index:value ...", with its coefficient in each function.
struct SupportLine {
  std::string cells;
  Terms<double> coefficients;
};
/// A plane counts as one support row. Throws Error if the model needs its scaling.
std::vector<SupportLine> support_lines(const ModelParts& parts, std::string_view tool);

/// What to know of any converted model.
std::vector<std::string> common_notes(const ModelParts& parts);

}  // namespace hullsvm
