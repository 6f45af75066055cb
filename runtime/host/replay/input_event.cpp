#include "runtime/host/replay/input_event.h"

#include <algorithm>
#include <utility>

#include "runtime/host/cartwright.h"

namespace cw::host {
namespace {

using Kind = InputEvent::Kind;

// False if the later one has to stand by itself, as a change of the mouse's buttons does.
bool absorb(InputEvent& earlier, const InputEvent& later) {
  if (later.kind == Kind::kMouse) {
    if (earlier.numbers.back() != later.numbers.back()) return false;
    earlier = later;
    return true;
  }
  for (size_t i = 0; i < later.numbers.size(); ++i) {
    const int64_t sum = int64_t{earlier.numbers[i]} + later.numbers[i];
    earlier.numbers[i] = static_cast<int32_t>(std::clamp<int64_t>(sum, INT16_MIN, INT16_MAX));
  }
  return true;
}

bool is_from_mouse(const InputEvent& event) {
  return event.kind == Kind::kMouse || event.kind == Kind::kMove;
}

}  // namespace

void queue_event(InputEvents& waiting, InputEvent event) {
  const auto others = std::find_if_not(waiting.rbegin(), waiting.rend(), is_from_mouse);
  const auto alike = std::find_if(waiting.rbegin(), others,
                                  [&](const InputEvent& each) { return each.kind == event.kind; });
  if (alike == others || !absorb(*alike, event)) waiting.push_back(std::move(event));
}

void deliver(const InputEvent& event) {
  const auto [first, second, third] = event.numbers;
  switch (event.kind) {
    case Kind::kMouse:
      return cw_set_mouse(first, second, third);
    case Kind::kMove:
      return cw_move_mouse(first, second, third);
    case Kind::kKey:
      return cw_set_key(first, second);
    case Kind::kType:
      return cw_type(event.bytes.c_str());
    case Kind::kPaste:
      return cw_paste(event.bytes.c_str());
    case Kind::kFile:
      return cw_drop(CW_DROP_FILE, event.bytes.data(), event.bytes.size());
    case Kind::kImage:
      return cw_drop(CW_DROP_IMAGE, event.bytes.data(), event.bytes.size());
    case Kind::kReset:
      return cw_reset();
  }
}

}  // namespace cw::host
