// What a profiled run writes for `cartwright bench`, which starts it as
//
//   PROGRAM FOLDER SAMPLE_INTERVAL_NS [player options]
//
// Each kind of record becomes one file in FOLDER, an array of the struct as it lies in memory. The
// tool and the profiler are built together, so this is not a stored format.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/lua/probe.h"

namespace cw::profiler {

// All that happened since the record before. One is written for each picture.
struct PictureRecord {
  static constexpr const char* kFile = "pictures";

  int64_t number = 0;  // From 1, or 0 for work that the run ended in the middle of.
  int64_t cycles = 0;
  int64_t system_cycles = 0;  // A part of `cycles`.
  int64_t budget = 0;
  int64_t native_ns = 0;
  int64_t allocated_bytes = 0;
  int64_t collections = 0;
  std::array<char, 16> hash = {};  // Of the picture, in a counting run.
  bool was_flipped = false;        // Or else the clock, or the cart's end, showed it.
};

// One place, reached by one chain of calls. The first is the root, and a caller precedes its
// callees.
struct NodeRecord {
  static constexpr const char* kFile = "nodes";

  uint32_t caller = 0;  // The node of the statement that made the call.
  uint32_t place = 0;
  int64_t cycles = 0;
  int64_t system_cycles = 0;
};

// How often each kind of probe fired, by place.
struct PlaceRecord {
  static constexpr const char* kFile = "places";

  std::array<int64_t, lua::kProbeKinds> counts = {};

  int64_t operator[](lua::Probe kind) const { return counts[static_cast<uint32_t>(kind)]; }
};

// Where the processor was, innermost first, out to the first function of the cart's. Zeros follow.
struct SampleRecord {
  static constexpr const char* kFile = "samples";

  std::array<uint64_t, 16> addresses = {};
};

}  // namespace cw::profiler
