#include "runtime/machine/system/devkit.h"

#include <algorithm>

#include "runtime/lua/p8scii.h"
#include "runtime/machine/display.h"
#include "runtime/machine/ram.h"
#include "runtime/machine/registers.h"
#include "runtime/machine/state.h"

namespace cw::machine {
namespace {

constexpr size_t kMaxTyped = 256;
constexpr int32_t kShiftedLettersAt = 128;

uint32_t as_buttons(uint32_t mouse_buttons) {
  uint32_t down = 0;
  if ((mouse_buttons & kMouseLeft) != 0) down |= kButtonX;
  if ((mouse_buttons & kMouseRight) != 0) down |= kButtonO;
  if ((mouse_buttons & kMouseMiddle) != 0) down |= kButtonPause;
  return down;
}

int32_t add_within_number_range(int32_t a, int32_t b) {
  return static_cast<int32_t>(std::clamp<int64_t>(int64_t{a} + b, INT16_MIN, INT16_MAX));
}

bool is_scancode(int32_t code) { return code >= 0 && code < Devkit::kScancodeCount; }

}  // namespace

bool Devkit::enabled() { return (ram[reg::kDevkit] & kDevkitEnabled) != 0; }

bool Devkit::pointer_locked() { return enabled() && (ram[reg::kDevkit] & kDevkitPointerLock) != 0; }

void Devkit::set_mouse(int32_t x, int32_t y, uint32_t mouse_buttons) {
  live_mouse_.x = x;
  live_mouse_.y = y;
  live_mouse_.buttons = mouse_buttons & (kMouseLeft | kMouseRight | kMouseMiddle);
  clicks_ |= live_mouse_.buttons & ~polled_mouse_.buttons;
  const bool acts_as_buttons = enabled() && (ram[reg::kDevkit] & kDevkitMouseAsButtons) != 0;
  buttons.set_from_mouse(acts_as_buttons ? as_buttons(mouse_buttons) : 0);
}

void Devkit::move_mouse(int32_t right, int32_t down, int32_t wheel) {
  live_mouse_.moved_x = add_within_number_range(live_mouse_.moved_x, right);
  live_mouse_.moved_y = add_within_number_range(live_mouse_.moved_y, down);
  live_mouse_.wheel = add_within_number_range(live_mouse_.wheel, wheel);
}

void Devkit::set_key(int32_t scancode, bool down) {
  if (!is_scancode(scancode)) return;
  keys_down_[scancode] = down;
  if (down) keys_tapped_[scancode] = true;
}

void Devkit::type(std::string_view utf8) {
  if (!enabled()) return;
  while (!utf8.empty() && typed.size() < kMaxTyped) {
    const lua::DecodedGlyph decoded = lua::decode_glyph(utf8);
    utf8.remove_prefix(decoded.size);
    auto character = static_cast<char>(decoded.glyph);
    if (character >= 'A' && character <= 'Z') {
      character = static_cast<char>(character - 'A' + kShiftedLettersAt);
    }
    typed.append({&character, 1});
  }
}

void Devkit::poll() {
  polled_mouse_ = live_mouse_;
  polled_mouse_.buttons |= clicks_;
  polled_mouse_.wheel = std::clamp<int32_t>(live_mouse_.wheel, -1, 1);
  clicks_ = 0;
  live_mouse_.wheel = live_mouse_.moved_x = live_mouse_.moved_y = 0;

  polled_keys_ = keys_down_ | keys_tapped_;
  keys_tapped_.reset();
}

MouseState Devkit::mouse() const {
  if (!enabled()) return {};
  MouseState seen = polled_mouse_;
  const ScreenStretch stretch = screen_stretch();
  if (stretch.doubles_x) seen.x >>= 1;
  if (stretch.doubles_y) seen.y >>= 1;
  return seen;
}

bool Devkit::key_held(int32_t scancode) const {
  return enabled() && is_scancode(scancode) && polled_keys_[scancode];
}

void poll_input() {
  buttons.poll(frame_clock.update_ticks());
  devkit.poll();
}

}  // namespace cw::machine
