// A cart's code as the console sees it: one P8SCII string, with tabs joined and includes expanded.
//
// Later stages keep only byte offsets into it. A Source maps them back to the file, line and
// column that the user edits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cw::cart {

// The most code a cart may have, includes and all: 64 times the console's limit.
inline constexpr size_t kMaxSourceSize = size_t{4} << 20;

struct Location {
  std::string_view file;    // As the user would name it. Points into the Source.
  uint32_t file_index = 0;  // Into Source::files().
  uint32_t line = 0;        // From 1.
  uint32_t column = 0;      // From 1, in glyphs.
};

class Source {
 public:
  // No code yet. `file` is the cart's own name.
  explicit Source(std::string file = {});
  // All of `text`, in P8SCII, as the lines of `file`.
  Source(std::string file, std::string_view text);

  // Adds one line of P8SCII, given without its newline. Throws CartError past kMaxSourceSize.
  void append_line(std::string_view text, std::string_view file, uint32_t line);

  std::string_view text() const { return text_; }
  // The cart's own name, then each included file's.
  const std::vector<std::string>& files() const { return files_; }

  // The file format's version, which dates the cart; 0 if the file does not say.
  int version() const { return version_; }
  void set_version(int version) { version_ = version; }

  // Takes logarithmic time. An offset past the end is placed at the end.
  Location locate(uint32_t offset) const;
  // The whole line that holds `offset`, without its newline.
  std::string_view line_at(uint32_t offset) const;

 private:
  struct Line {
    uint32_t offset;
    uint32_t file_index;
    uint32_t number;
  };

  Line find_line(uint32_t offset) const;

  std::string text_;
  std::vector<std::string> files_;
  std::vector<Line> lines_;
  int version_ = 0;
};

}  // namespace cw::cart
