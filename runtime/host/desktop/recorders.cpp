#include "runtime/host/desktop/recorders.h"

#include <algorithm>

#include "runtime/host/common/fault.h"
#include "runtime/host/common/png_file.h"
#include "runtime/host/shown_picture.h"

namespace cw::host {

Recorders::Recorders(const PlayerOptions& options) : scale_(std::max(options.scale, 1)) {
  const auto open = [this](const std::string& path) {
    auto file = path.empty() ? nullptr : std::make_unique<OutputFile>(path);
    if (file) files_.push_back(file.get());
    return file;
  };
  if (!options.screenshot.empty()) require_png_support();
  input_ = open(options.record);
  hashes_ = open(options.hashes);
  if (hashes_) hash_log_ = std::make_unique<HashLog>();
  screenshot_ = open(options.screenshot);
  if (!options.gif.empty()) {
    gif_ = std::make_unique<GifFile>(options.gif, scale_);
    files_.push_back(&gif_->file());
  }
  if (!options.wav.empty()) {
    wav_ = std::make_unique<WavFile>(options.wav);
    files_.push_back(&wav_->file());
  }
  check();
}

void Recorders::add_buttons(const InputChange& now) {
  if (input_) input_->write(format_input_change(now));
}

void Recorders::add_event(int64_t tick, const InputEvent& event) {
  if (input_) input_->write(format_input_event(tick, event));
}

void Recorders::add_samples(std::span<const int16_t> samples) {
  if (hashes_) hash_log_->add_samples(samples);
  if (wav_) wav_->add(samples);
}

void Recorders::add_picture(const Picture& picture, int64_t tick) {
  if (gif_) gif_->add(picture, tick);
}

void Recorders::hash_picture() {
  if (!hashes_) return;
  if (const machine::DisplaySnapshot* const snapshot = shown_picture()) {
    return hashes_->write(hash_log_->line_for(*snapshot));
  }
  Picture picture;
  cw_read_colours(picture.data());
  hashes_->write(hash_log_->line_for(picture));
}

void Recorders::check() const {
  for (const OutputFile* file : files_) {
    if (!file->failure().empty()) throw Fault(file->failure());
  }
}

void Recorders::finish(int64_t tick) {
  if (screenshot_) {
    Picture picture;
    cw_read_colours(picture.data());
    screenshot_->write(encode_png(picture, scale_));
  }
  if (gif_) gif_->finish(tick);
  if (wav_) wav_->finish();
  for (OutputFile* file : files_) {
    file->commit();
  }
  check();
}

}  // namespace cw::host
