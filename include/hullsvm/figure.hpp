#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "hullsvm/train.hpp"

namespace hullsvm {

struct Drawing;

/// A finished picture.
class Figure {
 public:
  explicit Figure(Drawing drawing);

  std::string svg() const;
  /// A LaTeX document of one TikZ picture, which also works with \input and the standalone package.
  std::string tikz() const;
  /// One or the other, by the path's extension.
  std::string text_for(const std::filesystem::path& path) const;

  const Drawing& drawing() const { return *drawing_; }

 private:
  std::shared_ptr<const Drawing> drawing_;
};

/// Throws Error unless the path ends in .svg or .tex.
void check_figure_path(const std::filesystem::path& path);

/// The rows, their hulls and the classifier.
Figure draw(const Dataset& data, const Fit& fit);

}  // namespace hullsvm
