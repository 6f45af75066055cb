// A game's icon: one square picture, from which each platform's sizes are made.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cw::package {

class Icon {
 public:
  // Throws cart::CallError, which says what is wrong with the file.
  static Icon from_file(const std::string& path);
  static Icon from_label(std::span<const uint8_t> colours);
  // For a cart with no label: the title's first letter, in the console's font.
  static Icon from_title(std::string_view title);

  // Each new pixel is the mean of the area that it covers, so an enlargement stays sharp.
  Icon resized(int side) const;

  std::string png() const;
  // Red, green, blue and alpha of each pixel, row by row.
  const std::vector<uint8_t>& bytes() const { return bytes_; }

 private:
  explicit Icon(int side) : side_(side) {}

  void add_pixel(uint8_t colour);

  int side_;
  std::vector<uint8_t> bytes_;
};

}  // namespace cw::package
