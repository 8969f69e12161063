#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "hullsvm/error.hpp"
#include "hullsvm/exercise.hpp"
#include "hullsvm/generate.hpp"
#include "hullsvm/model.hpp"
#include "hullsvm/trace.hpp"

namespace hullsvm {

/// An enumeration's values as the command line and JSON spell them, in order.
template <class Enum>
inline constexpr auto names_of = nullptr;

template <>
inline constexpr auto names_of<Status> = std::to_array<std::string_view>({"optimal", "overlap",
                                                                          "stopped"});
template <>
inline constexpr auto names_of<StopReason> = std::to_array<std::string_view>(
    {"iteration_limit", "time_limit", "interrupted", "stalled", "unresolved", "not_mercer"});
template <>
inline constexpr auto names_of<Task> = std::to_array<std::string_view>({"classify", "regress",
                                                                        "one-class"});
template <>
inline constexpr auto names_of<Ties> = std::to_array<std::string_view>({"by_values", "by_order"});
template <>
inline constexpr auto names_of<ModelFormat> = std::to_array<std::string_view>({"libsvm", "svmlight",
                                                                               "hullsvm"});
template <>
inline constexpr auto names_of<Loss> = std::to_array<std::string_view>({"hinge", "squared"});
template <>
inline constexpr auto names_of<Offset> = std::to_array<std::string_view>({"svm", "bisector"});
template <>
inline constexpr auto names_of<Scale> = std::to_array<std::string_view>({"none", "standard",
                                                                         "minmax"});
template <>
inline constexpr auto names_of<Solver> = std::to_array<std::string_view>({"hull", "qp"});
template <>
inline constexpr auto names_of<Algorithm> = std::to_array<std::string_view>({"auto", "gilbert",
                                                                             "mdm", "wolfe"});

template <>
inline constexpr auto names_of<Arithmetic> = std::to_array<std::string_view>({"float", "double",
                                                                              "digits50", "exact"});
template <>
inline constexpr auto names_of<TraceEnd> = std::to_array<std::string_view>(
    {"converged", "stalled", "step_limit", "size_limit", "time_limit", "interrupted"});
template <>
inline constexpr auto names_of<Separation> =
    std::to_array<std::string_view>({"separable", "overlap", "undecided"});
template <>
inline constexpr auto names_of<Pattern> =
    std::to_array<std::string_view>({"blobs", "rings", "moons", "xor", "spirals", "checkerboard",
                                     "touching", "hairline", "offset"});

template <>
inline constexpr auto names_of<ExerciseKind> = std::to_array<std::string_view>({"pair", "reduced",
                                                                                "overlap"});

template <class Enum>
std::string name_of(Enum value) {
  return std::string(names_of<Enum>[static_cast<std::size_t>(value)]);
}

/// Throws Error for a name that is not one of them.
template <class Enum>
Enum from_name(std::string_view name) {
  std::string known;
  for (std::size_t i = 0; i < names_of<Enum>.size(); ++i) {
    if (names_of<Enum>[i] == name) return static_cast<Enum>(i);
    known.append(i > 0 ? ", " : "").append(names_of<Enum>[i]);
  }
  throw Error("\"" + std::string(name) + "\" is not one of " + known + ".");
}

}  // namespace hullsvm
