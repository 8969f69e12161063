#include "peers/cgal_distance.hpp"

#include <CGAL/Cartesian_d.h>
#include <CGAL/Gmpzf.h>
#include <CGAL/Polytope_distance_d.h>
#include <CGAL/Polytope_distance_d_traits_2.h>
#include <CGAL/Polytope_distance_d_traits_3.h>
#include <CGAL/Polytope_distance_d_traits_d.h>
#include <CGAL/Simple_cartesian.h>

#include "peers/gmpzf.hpp"

namespace hullsvm::testing {
namespace {

template <class Traits, class MakePoint>
std::function<Rational()> prepare(const Dataset& data, const MakePoint& make_point) {
  std::array<std::vector<typename Traits::Point_d>, 2> classes;
  for (std::size_t i = 0; i < data.rows(); ++i) {
    classes.at(data.labels[i]).push_back(make_point(data.features.row(i).values));
  }
  return [classes = std::move(classes)] {
    const CGAL::Polytope_distance_d<Traits> distance(classes[0].begin(), classes[0].end(),
                                                     classes[1].begin(), classes[1].end());
    return rational_of(distance.squared_distance_numerator()) /
           rational_of(distance.squared_distance_denominator());
  };
}

}  // namespace

std::function<Rational()> prepare_cgal_distance(const Dataset& data) {
  using Fixed = CGAL::Simple_cartesian<double>;
  using Any = CGAL::Cartesian_d<double>;
  using Cells = std::span<const double>;
  if (data.features.columns() == 2) {
    return prepare<CGAL::Polytope_distance_d_traits_2<Fixed, CGAL::Gmpzf, double>>(
        data, [](Cells x) { return Fixed::Point_2(x[0], x[1]); });
  }
  if (data.features.columns() == 3) {
    return prepare<CGAL::Polytope_distance_d_traits_3<Fixed, CGAL::Gmpzf, double>>(
        data, [](Cells x) { return Fixed::Point_3(x[0], x[1], x[2]); });
  }
  return prepare<CGAL::Polytope_distance_d_traits_d<Any, CGAL::Gmpzf, double>>(
      data, [](Cells x) { return Any::Point_d(static_cast<int>(x.size()), x.begin(), x.end()); });
}

}  // namespace hullsvm::testing
