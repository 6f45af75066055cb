// What a profiled run writes for `cartwright bench`, which starts it as
//
//   PROGRAM FOLDER [player options]
//
// Each kind of record becomes one file in FOLDER, an array of the struct as it lies in memory. The
// tool and the profiler are built together, so this is not a stored format.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "runtime/lua/probe.h"

namespace cw::profiler {

// Pictures are numbered from 1, and both ends are included.
struct Range {
  int64_t first = 1;
  int64_t last = INT64_MAX;

  bool holds(int64_t picture) const { return first <= picture && picture <= last; }
  bool overlaps(const Range& other) const { return first <= other.last && other.first <= last; }
};

// The one record that the tool writes, and the program reads.
struct RequestRecord {
  static constexpr const char* kFile = "request";

  Range range = {};                // Only its frames are kept in detail.
  int64_t sample_interval_ns = 0;  // Or 0 for no samples.
  bool wants_screenshots = false;
};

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
  uint64_t hash = 0;                  // Of the picture, in a counting run.
  std::array<uint16_t, 2> pins = {};  // The first two words of GPIO, where a cart can leave a note.
  bool was_flipped = false;           // Or else the clock, or the cart's end, showed it.
};

// One place, reached by one chain of calls. The first is the root, and a caller precedes its
// callees.
struct NodeRecord {
  static constexpr const char* kFile = "nodes";

  uint32_t caller = 0;  // The node of the statement that made the call.
  uint32_t place = 0;
};

// A piece of the file kSpanBytesFile.
struct Extent {
  size_t start = 0;
  size_t size = 0;
};

inline constexpr const char* kSpanBytesFile = "span-bytes";

// Where a node's amounts are in a span's tally of cycles.
inline constexpr size_t kAmountsPerNode = 2;
constexpr size_t cycles_index(size_t node) { return node * kAmountsPerNode; }
constexpr size_t system_cycles_index(size_t node) { return cycles_index(node) + 1; }

// The profile of one frame or, in a long run, of several in a row. timeline.h says which.
struct SpanRecord {
  static constexpr const char* kFile = "spans";

  Range pictures = {};
  int64_t frames = 1;
  int64_t cycles = 0;
  Extent cycle_tally = {};  // As in tally.h.
  Extent probe_tally = {};  // How often each probe fired, by lua::probe_number().
  Extent screenshot = {};   // A PNG of its first frame, if they were asked for.
};

// Where the processor was, innermost first, out to the first function of the cart's. Zeros follow.
struct SampleRecord {
  static constexpr const char* kFile = "samples";

  int64_t picture = 0;  // That it was working towards.
  std::array<uint64_t, 16> addresses = {};
};

// The remote player writes these two for firmware.
struct DevicePictureRecord {
  static constexpr const char* kFile = "device-pictures";

  int64_t instructions = 0;  // With the sound, for as long as the picture is shown.
  int64_t arena_peak = 0;    // In the run so far.
};

// How often the processor was found at an address, in the frames of the request.
struct DeviceSampleRecord {
  static constexpr const char* kFile = "device-samples";

  uint64_t address = 0;
  int64_t count = 0;
};

}  // namespace cw::profiler
