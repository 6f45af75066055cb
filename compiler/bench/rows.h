// The rows of a terminal report, and the cells that they are made of.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/bench/outline.h"

namespace cw::bench {

struct Screen {
  size_t columns = 100;
  size_t rows = 40;
  bool has_colour = false;
};

namespace style {

inline constexpr std::string_view kBold = "\033[1m";
inline constexpr std::string_view kDim = "\033[2m";
inline constexpr std::string_view kRed = "\033[31m";
inline constexpr std::string_view kGreen = "\033[32m";
inline constexpr std::string_view kYellow = "\033[33m";

}  // namespace style

struct Row {
  std::string text;
  std::string_view style = {};
};

using Rows = std::vector<Row>;

void append(Rows& rows, const Rows& more);

// A table's first rows. On a short screen no gap comes before it.
Rows heading(std::string text, const Screen& screen);

// Set to the right, with at least one space before it.
std::string cell(const std::string& text, size_t width = 10);

// "game.p8:12". The cart's folder is in the first row, and would crowd the rest.
std::string short_place(const Outline::Line& line);

// Each row is cut to the screen's width, and holds no control character of the cart's.
std::string text_of(const Rows& rows, const Screen& screen);

}  // namespace cw::bench
