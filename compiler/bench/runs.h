// Plays a program that was linked with the profiler, and reads back what it recorded.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/toolchain/clang.h"
#include "compiler/toolchain/files.h"
#include "runtime/host/profiler/records.h"

namespace cw::bench {

struct Run {
  std::vector<profiler::PictureRecord> pictures;
  std::vector<profiler::NodeRecord> nodes;
  std::vector<profiler::PlaceRecord> places;
  std::vector<profiler::SampleRecord> samples;

  int64_t cycles() const;
  int64_t native_ns() const;
};

// The player has said why on standard error.
struct PlayerFailed {
  int exit_code;
};

class Executable {
 public:
  explicit Executable(const std::string& bytes);

  const std::string& path() const { return path_; }

  // These throw PlayerFailed. Only the first lets the cart's output and errors through.
  Run play_aloud(const toolchain::Arguments& player_options) const;
  Run play(const toolchain::Arguments& player_options, int64_t sample_interval_ns = 0) const;
  // A PNG of the last picture.
  std::string screenshot(toolchain::Arguments player_options) const;

 private:
  Run start(toolchain::Arguments arguments, int64_t sample_interval_ns, bool quiet) const;

  toolchain::ScratchFolder folder_;
  std::string path_ = folder_.file("cart");
};

}  // namespace cw::bench
