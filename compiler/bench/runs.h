// Plays a program that was linked with the profiler, or firmware, and reads back what it recorded.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/toolchain/config.h"
#include "compiler/toolchain/files.h"
#include "runtime/host/profiler/records.h"

namespace cw::bench {

using profiler::Range;
using Request = profiler::RequestRecord;

struct Run {
  std::vector<profiler::PictureRecord> pictures;
  std::vector<profiler::SampleRecord> samples;
  // These are from a counting build.
  std::vector<profiler::NodeRecord> nodes;
  std::vector<profiler::SpanRecord> spans;
  std::string span_bytes;

  int64_t cycles(Range range = {}) const;
  int64_t native_ns(Range range = {}) const;
  std::string_view bytes_at(profiler::Extent extent) const;
};

struct DeviceRun {
  std::vector<profiler::DevicePictureRecord> pictures;
  std::vector<profiler::DeviceSampleRecord> samples;
};

// What is let through to our standard error.
enum class Heard : uint8_t { kEverything, kErrors, kNothing };

// The player has said why on standard error.
struct PlayerFailed {
  int exit_code;
};

// Playing it throws PlayerFailed, unless nothing is heard.
class Executable {
 public:
  explicit Executable(const std::string& bytes);

  const std::string& path() const { return path_; }

  Run play(const toolchain::Arguments& player_options, const Request& request, Heard heard) const;
  // `player` is the command that plays it under an emulator.
  DeviceRun play_firmware(const toolchain::Arguments& player,
                          const toolchain::Arguments& player_options, Range range) const;

 private:
  void start(const toolchain::Arguments& command, const Request& request, Heard heard) const;

  toolchain::ScratchFolder folder_;
  std::string path_ = folder_.file(std::string("cart") + toolchain::kProgramSuffix);
};

}  // namespace cw::bench
