#include "runtime/host/profiler/timeline.h"

#include <algorithm>
#include <utility>

#include "runtime/host/profiler/record_files.h"
#include "runtime/host/profiler/tally.h"

namespace cw::profiler {
namespace {

constexpr size_t kWorstFramesKept = 64;

std::string sum_of(const std::string& first, const std::string& second) {
  std::vector<int64_t> amounts;
  add_tally(first, amounts);
  add_tally(second, amounts);
  return pack(amounts);
}

}  // namespace

size_t Timeline::Span::bytes() const {
  return sizeof(Span) + tallies.cycles.size() + tallies.probes.size() + screenshot.size();
}

void Timeline::Span::absorb(const Span& other) {
  pictures.first = std::min(pictures.first, other.pictures.first);
  pictures.last = std::max(pictures.last, other.pictures.last);
  cycles += other.cycles;
  tallies.cycles = sum_of(tallies.cycles, other.tallies.cycles);
  tallies.probes = sum_of(tallies.probes, other.tallies.probes);
}

Timeline::Timeline(Range range, std::function<std::string()> screenshot)
    : range_(range), screenshot_(std::move(screenshot)) {}

void Timeline::add(int64_t number, const PictureRecord& picture, Tallies tallies) {
  Span frame = {.pictures = {number, number},
                .cycles = picture.cycles,
                .was_flipped = picture.was_flipped,
                .tallies = std::move(tallies)};
  // A flip shows that the pictures since the last one were all one slow frame.
  while (frame.was_flipped && !spans_.empty() && !spans_.back().was_flipped) {
    frame.absorb(pop());
  }
  if (frame.cycles == 0) return;  // The pause menu.
  rank(frame);

  if (append(std::move(frame)) && range_.overlaps(spans_.back().pictures)) {
    Span last = pop();
    last.screenshot = screenshot_();
    push(std::move(last));
  }
  if (bytes_ > room_) thin_out();
}

void Timeline::rank(const Span& frame) {
  if (frame.was_flipped && start_up_ == 0) {
    start_up_ = frame.pictures.last;
  } else if (frame.was_flipped && range_.overlaps(frame.pictures)) {
    // Of equals, the latest goes first, so that the earliest are kept.
    worst_.emplace_hint(worst_.lower_bound(frame.cycles), frame.cycles, frame.pictures.last);
    if (worst_.size() > kWorstFramesKept) worst_.erase(worst_.begin());
  }
}

bool Timeline::stands_alone(const Span& span) const {
  const auto [first, last] = worst_.equal_range(span.cycles);
  const auto is_this = [&](const auto& worst) { return worst.second == span.pictures.last; };
  return span.pictures.last == start_up_ || std::any_of(first, last, is_this);
}

bool Timeline::may_join(const Span& earlier, const Span& later) const {
  const bool is_wanted = range_.overlaps(later.pictures);
  if (earlier.was_flipped != later.was_flipped) return false;
  if (range_.overlaps(earlier.pictures) != is_wanted) return false;
  if (!is_wanted) return true;
  return earlier.frames + later.frames <= most_frames_in_span_ && !stands_alone(earlier) &&
         !stands_alone(later);
}

void Timeline::push(Span span) {
  bytes_ += span.bytes();
  spans_.push_back(std::move(span));
}

Timeline::Span Timeline::pop() {
  Span last = std::move(spans_.back());
  spans_.pop_back();
  bytes_ -= last.bytes();
  return last;
}

bool Timeline::append(Span span) {
  if (spans_.empty() || !may_join(spans_.back(), span)) {
    push(std::move(span));
    return true;
  }
  Span joined = pop();
  joined.absorb(span);
  joined.frames += span.frames;
  push(std::move(joined));
  return false;
}

void Timeline::thin_out() {
  // No span need be longer than the run.
  most_frames_in_span_ = std::min(2 * most_frames_in_span_, spans_.back().pictures.last);
  bytes_ = 0;
  for (Span& span : std::exchange(spans_, {})) {
    append(std::move(span));
  }
  // Only the frames that stand alone, in a huge call tree, can leave too little room.
  room_ = std::max(kUsualRoom, bytes_ + bytes_ / 4);
}

void Timeline::save_to(const std::string& folder) const {
  host::OutputFile file(folder + "/" + kSpanBytesFile);
  size_t written = 0;
  const auto write = [&](const std::string& bytes) {
    file.write(bytes);
    return Extent{std::exchange(written, written + bytes.size()), bytes.size()};
  };
  std::vector<SpanRecord> records;
  for (const Span& span : spans_) {
    if (!range_.overlaps(span.pictures)) continue;
    records.push_back({span.pictures, span.frames, span.cycles, write(span.tallies.cycles),
                       write(span.tallies.probes), write(span.screenshot)});
  }
  commit(file);
  save<SpanRecord>(folder, records);
}

}  // namespace cw::profiler
