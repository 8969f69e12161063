#pragma once

#include <array>

#include "figure/drawing.hpp"

// Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
namespace hullsvm::palette {

inline constexpr Colour ink = 0x222222;
inline constexpr Colour grey = 0x666666;
inline constexpr Colour faint = 0xE8E8E8;
inline constexpr Colour white = 0xFFFFFF;
inline constexpr Colour accent = 0x00795A;
inline constexpr Colour slab = 0xF0E442;

inline Colour of_class(std::size_t label) {
  constexpr std::array<Colour, 7> colours{0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7,
                                          0xE69F00, 0x56B4E9, 0x444444};
  return colours.at(label % colours.size());
}

inline Marker marker_of_class(std::size_t label) { return static_cast<Marker>(label % 5); }

inline constexpr Paint boundary{.stroke = ink, .width = 2.6};
inline constexpr Paint border{.stroke = ink, .width = 1.6};
inline constexpr Paint margin{.stroke = grey, .width = 1.4, .dashed = true};
inline constexpr Paint slab_fill{.fill = slab, .opacity = 0.22};
inline constexpr Paint pair{.stroke = accent, .width = 3.2};
inline constexpr Paint ring{.stroke = ink, .width = 1.3};

}  // namespace hullsvm::palette
