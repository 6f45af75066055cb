// The events that a cart built for `cartwright bench` reports to the profiler. No other build makes
// these calls, and only runtime/host/profiler defines `probe`.
//
// A probe charges no cycles and never polls, so console time is that of any other build.
#pragma once

#include <cstdint>

namespace cw::lua {

enum class Probe : uint8_t {
  // Cycles from here on belong to the probe's place.
  kStart,      // The main chunk begins.
  kEnter,      // Any other function begins.
  kStatement,  // A statement or a condition begins, or a part of one on another line.
  kBody,       // The statement begins one of its blocks, or control passes a label.
  kAfterBody,  // Control is back from such a block, or such a part.

  // The rest have no place.
  kAfterCall,
  kLeave,
  kTailCall,
  kNewTable,
  kNewClosure,
  kNewString,
};

inline constexpr uint32_t kProbeKinds = 16;
static_assert(static_cast<uint32_t>(Probe::kNewString) < kProbeKinds);

constexpr uint32_t probe_number(Probe kind, uint32_t place = 0) {
  return place * kProbeKinds + static_cast<uint32_t>(kind);
}

// `owed` is the cycles that the function has spent but not yet charged to the counter.
void probe(uint32_t number, int32_t owed);

}  // namespace cw::lua
