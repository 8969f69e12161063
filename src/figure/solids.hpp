#pragma once

#include "figure/view.hpp"

namespace hullsvm {

/// The box around data of three columns, as an angled view shows it.
class Stage {
 public:
  Stage(const Dataset& data, const View& view);

  /// A window that holds the box and its labels.
  Window window() const;
  void draw_box(Chart& chart) const;
  /// Shaded hulls, the farther first, with the plane w.x + b = 0 between them if there is one.
  void draw_solids(Chart& chart, const std::vector<Cloud>& clouds, std::optional<double> mu,
                   const std::vector<double>& w, double b) const;

 private:
  Triple corner(unsigned bits) const;
  Triple seen(const Triple& point) const { return view_.place({point}); }
  void draw_plane(Chart& chart, const std::vector<double>& w, double b) const;

  const Dataset& data_;
  const View& view_;
  Triple low_{};
  Triple high_{};
};

}  // namespace hullsvm
