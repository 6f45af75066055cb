// The screenshots, GIFs and WAVs that a cart asks for with extcmd(), or the user with a key. They
// go to captures/ in the data folder.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/host/common/picture.h"

namespace cw::host {

class Captures {
 public:
  explicit Captures(std::string folder) : folder_(std::move(folder)) {}

  // Ignores commands that are not about captures. `tick` is the one that is running or about to.
  // It tells the user of each file, or of why it could not be written.
  void command(std::string_view name, std::string_view argument, int64_t tick);

  bool want_samples() const { return sound_.has_value(); }
  void add_picture(const Picture& picture, int64_t tick);
  void add_samples(std::span<const int16_t> samples);

  // A screenshot waits for the picture that was being drawn when it was asked for.
  void save_screenshots();

 private:
  struct Screenshot {
    std::string name_pattern;
    int scale;
  };
  struct Frame {
    Picture picture;
    int64_t tick;
  };

  bool admit_file();
  std::string next_path(std::string pattern, std::string_view extension) const;
  void save_video(const std::string& path, int scale, int64_t tick) const;
  void save_sound(const std::string& path);

  std::string folder_;
  std::string name_pattern_;
  // The console is always recording. A start point lets the video be longer.
  bool has_start_point_ = false;
  std::deque<Frame> frames_;
  std::optional<std::vector<int16_t>> sound_;
  std::vector<Screenshot> screenshots_;
  int files_admitted_ = 0;
};

}  // namespace cw::host
