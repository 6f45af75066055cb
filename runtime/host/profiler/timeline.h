// Keeps each frame's profile for as long as there is room, and then those of the frames that
// matter.
//
// The run is a row of spans, which always add up to the whole of it. At first a span is one frame.
// Each time that they outgrow their memory, neighbours are joined into spans of twice as many
// frames. Start-up and the worst frames are never joined to another, and nor is a frame within the
// range to one outside it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "runtime/host/profiler/call_tree.h"
#include "runtime/host/profiler/records.h"

namespace cw::profiler {

class Timeline {
 public:
  // `screenshot` gives the picture that is being added.
  Timeline(Range range, std::function<std::string()> screenshot);

  void add(int64_t number, const PictureRecord& picture, Tallies tallies);

  // Only the spans within the range. Throws host::Fault.
  void save_to(const std::string& folder) const;

 private:
  struct Span {
    Range pictures;
    int64_t frames = 1;
    int64_t cycles = 0;
    bool was_flipped = false;
    Tallies tallies;
    std::string screenshot = {};

    size_t bytes() const;
    // Adds the pictures and costs of a neighbour, but not its frames.
    void absorb(const Span& other);
  };

  void rank(const Span& frame);
  bool stands_alone(const Span& span) const;
  bool may_join(const Span& earlier, const Span& later) const;
  void push(Span span);
  Span pop();
  // Returns false if it became part of the span before.
  bool append(Span span);
  void thin_out();

  static constexpr size_t kUsualRoom = size_t{16} << 20;

  Range range_;
  std::function<std::string()> screenshot_;
  std::vector<Span> spans_;
  size_t bytes_ = 0;
  size_t room_ = kUsualRoom;
  int64_t most_frames_in_span_ = 1;
  int64_t start_up_ = 0;                   // Its last picture.
  std::multimap<int64_t, int64_t> worst_;  // The last picture of each, by its cycles.
};

}  // namespace cw::profiler
