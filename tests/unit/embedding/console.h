// Plays cart.lua through the C API, and keeps what it says.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "runtime/host/cartwright.h"
#include "runtime/machine/system/hash.h"

namespace cw {

class Console {
 public:
  explicit Console(const char* scene, std::span<std::byte> arena = {},
                   uint32_t config_size = sizeof(cw_config)) {
    cw_config config = {};
    config.size = config_size;
    config.parameter = scene;
    config.user = this;
    config.print = [](void* user, const char* bytes, size_t size) {
      static_cast<Console*>(user)->printed.append(bytes, size);
    };
    config.report = [](void* user, int /*severity*/, const char* message) {
      static_cast<Console*>(user)->reported += message;
    };
    config.arena = arena.data();
    config.arena_size = arena.size();
    cw_start(&config);
  }
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() { cw_stop(); }

  // A hash of each tick's picture and sound.
  static std::vector<uint64_t> play(int ticks, uint32_t buttons = 0) {
    std::vector<uint64_t> hashes;
    for (int tick = 0; tick < ticks; ++tick) {
      cw_set_buttons(0, buttons);
      const uint32_t flags = cw_tick();
      uint8_t colours[CW_SCREEN_PIXELS];
      int16_t samples[CW_MAX_TICK_SAMPLES];
      cw_read_colours(colours);
      machine::Hash hash;
      hash.add(&flags, sizeof flags);
      hash.add(colours, sizeof colours);
      hash.add(samples, cw_read_samples(samples) * sizeof *samples);
      hashes.push_back(hash.value());
    }
    return hashes;
  }

  // CW_FINISHED or CW_FAILED, or 0 after ten minutes of console time.
  static uint32_t play_to_end() {
    for (int tick = 0; tick < 600 * CW_TICK_RATE; ++tick) {
      if (const uint32_t end = cw_tick() & (CW_FINISHED | CW_FAILED)) return end;
    }
    return 0;
  }

  std::string printed;
  std::string reported;
};

}  // namespace cw
