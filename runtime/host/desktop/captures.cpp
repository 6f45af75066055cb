#include "runtime/host/desktop/captures.h"

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <utility>

#include "runtime/host/desktop/fault.h"
#include "runtime/host/desktop/gif_file.h"
#include "runtime/host/desktop/png_file.h"
#include "runtime/host/desktop/wav_file.h"
#include "runtime/host/files/file_system.h"
#include "runtime/machine/system/save_store.h"

namespace cw::host {
namespace {

constexpr int kDefaultScale = 3;
constexpr int kLargestScale = 8;
constexpr int64_t kLongestVideo = 16 * CW_TICK_RATE;
constexpr size_t kLongestSound = size_t{8} * 60 * CW_SAMPLE_RATE;
// So that a cart cannot fill the disk.
constexpr int kMaxFiles = 256;
constexpr std::string_view kCounter = "%d";

void commit(OutputFile& file) {
  if (!file.commit()) throw Fault(file.failure());
}

}  // namespace

Captures::Captures(std::string folder, bool always_recording)
    : folder_(std::move(folder)), recording_(always_recording) {}

void Captures::command(std::string_view name, std::string_view argument) {
  if (name == "set_filename") {
    name_pattern_ = argument;
  } else if (name == "rec" || name == "rec_frames") {
    recording_ = true;
    frames_.clear();
  } else if (name == "audio_rec") {
    sound_.emplace();
  } else if (name == "screen") {
    request(Kind::kScreenshot, argument);
  } else if (name == "video" && recording_) {
    request(Kind::kVideo, argument);
  } else if (name == "audio_end") {
    request(Kind::kSound, "");
  }
}

void Captures::request(Kind kind, std::string_view argument) {
  if (files_requested_ == kMaxFiles) return;
  ++files_requested_;
  int scale = 0;
  std::from_chars(argument.data(), argument.data() + argument.size(), scale);
  requests_.push_back({kind, scale > 0 ? std::min(scale, kLargestScale) : kDefaultScale});
}

void Captures::add_picture(const Picture& picture, int64_t tick) {
  if (!recording_) return;
  frames_.push_back({picture, tick});
  while (tick - frames_.front().tick > kLongestVideo) {
    frames_.pop_front();
  }
}

void Captures::add_samples(std::span<const int16_t> samples) {
  if (sound_ && sound_->size() < kLongestSound) {
    sound_->insert(sound_->end(), samples.begin(), samples.end());
  }
}

void Captures::save_requested(int64_t tick) {
  for (const auto [kind, scale] : std::exchange(requests_, {})) {
    if (kind == Kind::kSound && !sound_) continue;
    constexpr std::string_view kExtensions[] = {".png", ".gif", ".wav"};
    const std::string path = next_path(kExtensions[static_cast<int>(kind)]);
    make_folders_for(path);
    try {
      if (kind == Kind::kScreenshot) save_screenshot(path, scale);
      if (kind == Kind::kVideo) save_video(path, scale, tick);
      if (kind == Kind::kSound) save_sound(path);
      std::fprintf(stderr, "saved %s\n", path.c_str());
    } catch (const Fault& fault) {
      std::fprintf(stderr, "warning: %s\n", fault.what());
    }
  }
}

// The counter, if the name has one, takes the first number that is free.
std::string Captures::next_path(std::string_view extension) const {
  const std::string pattern =
      name_pattern_.empty() ? std::string(machine::tame_file_name(cw_title())).substr(0, 40) + "_%d"
                            : name_pattern_;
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

void Captures::save_screenshot(const std::string& path, int scale) {
  Picture picture;
  cw_read_colours(picture.data());
  OutputFile file(path);
  file.write(encode_png(picture, scale));
  commit(file);
}

void Captures::save_video(const std::string& path, int scale, int64_t tick) const {
  GifFile gif(path, scale);
  for (const Frame& frame : frames_) {
    gif.add(frame.picture, frame.tick);
  }
  gif.finish(tick);
  commit(gif.file());
}

void Captures::save_sound(const std::string& path) {
  WavFile wav(path);
  wav.add(*sound_);
  sound_.reset();
  wav.finish();
  commit(wav.file());
}

}  // namespace cw::host
