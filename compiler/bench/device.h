// What the frames cost as firmware, in the instructions that the emulator counted.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compiler/bench/costs.h"
#include "compiler/bench/frames.h"
#include "compiler/toolchain/firmware.h"

namespace cw::bench {

struct Device {
  // One of the cart's, with the builtins that were inlined there, or else one of the runtime's.
  struct Function {
    std::string name;
    std::optional<Outline::Line> line;  // For one of the cart's.
    double instructions = 0;            // In the mean frame.
  };

  // These are of the typical frames.
  Spread instructions;
  Spread megahertz;  // To keep up, at one instruction a cycle.
  int64_t worst_frame = 0;

  size_t flash_bytes = 0;
  size_t static_ram_bytes = 0;
  size_t peak_ram_bytes = 0;  // With the static RAM.
  size_t ram_bytes = 0;       // All that it was given.

  int64_t samples = 0;
  std::vector<Function> functions;  // The costliest first.
};

struct DeviceEvidence {
  std::string firmware_path;
  toolchain::Footprint footprint;
  uint32_t ram_kib = 0;
  DeviceRun run;  // Sampled in the steady frames.
};

Device measure_device(const Outline& outline, const Costs& costs, const Frames& frames,
                      const DeviceEvidence& evidence);

}  // namespace cw::bench
