// The part of system.h that ends frames and serves the pause menu.

#include <optional>

#include "runtime/machine/state.h"
#include "stdlib/requests.h"
#include "stdlib/system.h"

namespace cw::lib {
namespace {

using machine::frame_clock;
using machine::pause_menu;
using machine::Request;

constexpr int32_t kBuiltInMainLoop = 2;
constexpr int32_t kNoSlot = -1;

static_assert(machine::kMenuSlots == lua::kMenuCallbackCount);

Value& callback_of(int32_t slot) { return lua::root(lua::Root::kMenuCallbacks, slot); }
// The slot whose callback ran last, as a number; nil in a fresh cart.
Value& last_slot() { return lua::root(lua::Root::kLastMenuSlot); }

// True if the menu is to stay open.
bool run_callback(machine::MenuChoice choice) {
  last_slot() = Fixed(choice.slot);
  const Value callback = callback_of(choice.slot);
  const Value pressed = Fixed(static_cast<int32_t>(choice.buttons));
  const bool asked_to_stay = !callback.is_nil() && lua::call(callback, {pressed}).first.is_truthy();
  return asked_to_stay || (choice.buttons & (machine::kButtonLeft | machine::kButtonRight)) != 0;
}

}  // namespace

void flip() {
  // Work since the last poll may have used up whole frames, which pass first.
  while (lua::deadline_passed()) {
    ask_scheduler(Request::kNone);
  }
  ask_scheduler(Request::kFlip);
  while (const std::optional<machine::MenuChoice> choice = pause_menu.take_choice()) {
    if (!run_callback(*choice)) continue;
    pause_menu.reopen();
    ask_scheduler(Request::kMenu);
  }
}

void holdframe() { frame_clock.hold_display(); }

void menuitem(Value index, Value label, Value callback) {
  const int32_t slot =
      index.is_nil() ? int_or(last_slot(), kNoSlot) : (int_argument(index) & 0xff) - 1;
  if (slot < 0 || slot >= machine::kMenuSlots) return;
  if (!label.is_truthy()) {
    pause_menu.remove_item(slot);
    return;
  }
  const uint32_t ignored_buttons =
      index.is_nil() ? pause_menu.ignored_buttons(slot) : int_argument(index) >> 8 & 0x7f;
  if (callback.is_truthy()) callback_of(slot) = callback;
  pause_menu.set_item(slot, display_text(label)->text(), ignored_buttons);
}

void set_fps(int32_t rate) { frame_clock.set_target_rate(rate); }

void set_main_loop_exists(int32_t kind) {
  if (kind == kBuiltInMainLoop) frame_clock.enter_main_loop();
}

bool start_update(bool sixty_a_second) {
  if (!frame_clock.in_main_loop()) return false;
  // The first update's input was polled as the frame began.
  if (frame_clock.updates_begun() > 0) machine::poll_input();
  return frame_clock.begin_update(sixty_a_second ? 1 : 2);
}

}  // namespace cw::lib
