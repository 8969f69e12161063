#include "hullsvm/figure.hpp"
namespace hullsvm {
struct Drawing{};
Figure::Figure(Drawing){}
std::string Figure::text_for(const std::filesystem::path&) const {return "";}
void check_figure_path(const std::filesystem::path& ){}
Figure draw(const Dataset& , const Fit& ){return Figure(Drawing{});}
}
