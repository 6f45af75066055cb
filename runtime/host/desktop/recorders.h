// The files that the command line asked to have made of the run.
//
// They are opened at the start, so that a bad path is known before the cart runs, and appear
// under their own names at the end. Throws Fault when one cannot be written.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "runtime/host/common/options.h"
#include "runtime/host/desktop/gif_file.h"
#include "runtime/host/desktop/wav_file.h"
#include "runtime/host/replay/hash_log.h"
#include "runtime/host/replay/input_script.h"

namespace cw::host {

class Recorders {
 public:
  explicit Recorders(const PlayerOptions& options);

  bool want_pictures() const { return gif_ != nullptr; }
  bool want_samples() const { return hashes_ || wav_; }

  void add_buttons(const InputChange& now);
  void add_event(int64_t tick, const InputEvent& event);
  void add_samples(std::span<const int16_t> samples);
  void add_picture(const Picture& picture, int64_t tick);
  // Takes the picture from the console.
  void hash_picture();
  void check() const;
  void finish(int64_t tick);

 private:
  int scale_;
  std::unique_ptr<OutputFile> input_;
  std::unique_ptr<OutputFile> hashes_;
  std::unique_ptr<OutputFile> screenshot_;
  std::unique_ptr<GifFile> gif_;
  std::unique_ptr<WavFile> wav_;
  std::vector<OutputFile*> files_;

  std::unique_ptr<HashLog> hash_log_;
};

}  // namespace cw::host
