#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "hullsvm/error.hpp"
#include "hullsvm/train.hpp"
#include "support/catch.hpp"
#include "support/problems.hpp"

namespace hullsvm::testing {

/// A path in the source tree.
std::string source(const std::string& path);

Dataset from_text(const std::string& text, const ReadOptions& options = {});
Rational fraction(const std::string& text);
std::vector<Rational> fractions(const std::vector<std::string>& texts);

/// Requires that the verifier accepts the fit's certificate, after it has been written and read.
void require_verified(const Dataset& data, const Fit& fit);

double largest_difference(const std::vector<double>& a, const std::vector<double>& b);

/// A folder that is removed with this object, in which the program can be run.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::string path(const std::string& name) const { return (folder_ / name).string(); }
  void write(const std::string& name, const std::string& contents) const;
  std::string read(const std::string& name) const;
  bool has(const std::string& name) const { return exists(folder_ / name); }

  struct Run {
    int code = 0;
    std::string out;
    std::string err;

    nlohmann::json json() const;
  };
  /// Runs a shell command in the folder, with `hullsvm` on the path.
  Run shell(const std::string& command) const;
  Run run(const std::string& arguments) const { return shell("hullsvm " + arguments); }

 private:
  std::filesystem::path folder_;
};

}  // namespace hullsvm::testing
