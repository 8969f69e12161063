#pragma once

#include <span>
#include <string>
#include <vector>

#include "hullsvm/tune.hpp"

namespace hullsvm {

/// Rows of cells in aligned columns.
class Table {
 public:
  void add(std::vector<std::string> cells) { rows_.push_back(std::move(cells)); }
  std::string text() const;

 private:
  std::vector<std::vector<std::string>> rows_;
};

/// A fraction in full, or a double in brief.
std::string shown(double value);
std::string shown(const Rational& value);
/// With the decimal beside a fraction.
std::string shown_both_ways(double value);
std::string shown_both_ways(const Rational& value);

/// "(1, 2/3)". A long vector is cut short.
std::string shown(std::span<const double> values);
std::string shown(std::span<const Rational> values);

/// A parameter as a decimal if that is short and exact, and else as a fraction.
std::string short_form(const Number& number);

/// One line: the file with its size, and the columns that were used.
std::string describe(const Dataset& data);
std::string describe(const Kernel& kernel);
std::string describe(const Margin& margin);
std::string describe(Algorithm algorithm);
std::string describe(StopReason reason);
/// A title for a fit, and its main figures.
std::pair<std::string, std::string> headline_of(const Fit& fit);
/// First contact, and the values of nu that work.
std::string describe(const Contact& contact);
/// "C = 4, gamma = 1/16".
std::string describe(const GridPoint& point);
/// A C or a gamma in few characters.
std::string grid_value(double value);
/// What a search's scores measure, and one of them.
std::string score_name(const Tuning& tuning);
std::string score_text(const Tuning& tuning, double score);
/// "a solid with 8 vertices and 6 faces".
std::string describe_shape(std::optional<int> dimension, std::size_t vertices, std::size_t facets);

std::vector<std::size_t> row_numbers(const Dataset& data, const std::vector<Index>& rows);
/// The rows' numbers, or how many there are if they are many.
std::string list_rows(const Dataset& data, const std::vector<Index>& rows);

}  // namespace hullsvm
