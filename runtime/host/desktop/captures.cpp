#include "runtime/host/desktop/captures.h"

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <functional>
#include <utility>

#include "runtime/host/common/fault.h"
#include "runtime/host/common/png_file.h"
#include "runtime/host/desktop/gif_file.h"
#include "runtime/host/desktop/wav_file.h"
#include "runtime/host/files/file_system.h"
#include "runtime/machine/system/save_store.h"

namespace cw::host {
namespace {

constexpr int kDefaultScale = 3;
constexpr int kLargestScale = 8;
constexpr int64_t kLongestVideo = 16 * CW_TICK_RATE;
constexpr int64_t kLongestVideoFromStartPoint = 120 * CW_TICK_RATE;
constexpr size_t kLongestTitle = 40;
constexpr size_t kLongestSound = size_t{8} * 60 * CW_SAMPLE_RATE;
// So that a cart cannot fill the disk.
constexpr int kMaxFiles = 256;
constexpr std::string_view kCounter = "%d";

void commit(OutputFile& file) {
  if (!file.commit()) throw Fault(file.failure());
}

int scale_in(std::string_view argument) {
  int scale = 0;
  std::from_chars(argument.data(), argument.data() + argument.size(), scale);
  return scale > 0 ? std::min(scale, kLargestScale) : kDefaultScale;
}

Picture last_picture() {
  Picture picture;
  cw_read_colours(picture.data());
  return picture;
}

void save(const std::string& path, const std::function<void(const std::string&)>& write) {
  make_folders_for(path);
  try {
    write(path);
    std::fprintf(stderr, "saved %s\n", path.c_str());
  } catch (const Fault& fault) {
    std::fprintf(stderr, "warning: %s\n", fault.what());
  }
}

}  // namespace

void Captures::command(std::string_view name, std::string_view argument, int64_t tick) {
  if (name == "set_filename") {
    name_pattern_ = argument;
  } else if (name == "rec" || name == "rec_frames") {
    has_start_point_ = true;
    frames_.clear();
  } else if (name == "audio_rec") {
    sound_.emplace();
  } else if (name == "screen" && admit_file()) {
    screenshots_.push_back({name_pattern_, scale_in(argument)});
  } else if (name == "video" && admit_file()) {
    save(next_path(name_pattern_, ".gif"),
         [&](const std::string& path) { save_video(path, scale_in(argument), tick); });
  } else if (name == "audio_end" && sound_ && admit_file()) {
    save(next_path(name_pattern_, ".wav"), [&](const std::string& path) { save_sound(path); });
  }
}

void Captures::add_picture(const Picture& picture, int64_t tick) {
  frames_.push_back({picture, tick});
  const int64_t longest = has_start_point_ ? kLongestVideoFromStartPoint : kLongestVideo;
  while (tick - frames_.front().tick > longest) {
    frames_.pop_front();
  }
}

void Captures::add_samples(std::span<const int16_t> samples) {
  if (sound_ && sound_->size() < kLongestSound) {
    sound_->insert(sound_->end(), samples.begin(), samples.end());
  }
}

void Captures::save_screenshots() {
  for (const Screenshot& screenshot : std::exchange(screenshots_, {})) {
    save(next_path(screenshot.name_pattern, ".png"), [&](const std::string& path) {
      OutputFile file(path);
      file.write(encode_png(last_picture(), screenshot.scale));
      commit(file);
    });
  }
}

bool Captures::admit_file() {
  if (files_admitted_ == kMaxFiles) return false;
  ++files_admitted_;
  return true;
}

// The counter, if the name has one, takes the first number that is free.
std::string Captures::next_path(std::string pattern, std::string_view extension) const {
  if (pattern.empty()) {
    pattern = machine::tame_file_name(cw_title()).view().substr(0, kLongestTitle);
    pattern += "_%d";
  }
  const size_t counter_at = pattern.find(kCounter);
  std::string last_path;
  for (int number = 0;; ++number) {
    std::string name = pattern;
    if (counter_at != std::string::npos) {
      name.replace(counter_at, kCounter.size(), std::to_string(number));
    }
    std::string path =
        folder_ + "/" + machine::tame_file_name(name).c_str() + std::string(extension);
    if (!file_exists(path) || path == last_path) return path;
    last_path = std::move(path);
  }
}

void Captures::save_video(const std::string& path, int scale, int64_t tick) const {
  GifFile gif(path, scale);
  if (frames_.empty()) gif.add(last_picture(), tick);
  for (const Frame& frame : frames_) {
    gif.add(frame.picture, frame.tick);
  }
  gif.finish(tick);
  commit(gif.file());
}

void Captures::save_sound(const std::string& path) {
  WavFile wav(path);
  wav.add(*std::exchange(sound_, std::nullopt));
  wav.finish();
  commit(wav.file());
}

}  // namespace cw::host
