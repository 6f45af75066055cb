#include "runtime/host/desktop/window/options_menu.h"

#include <algorithm>
#include <cctype>
#include <string>

#include "runtime/host/desktop/window/sdl.h"
#include "runtime/lua/p8scii.h"

namespace cw::host {
namespace {

// Someone who has no such device must be able to go on.
constexpr int kTicksToWait = 5 * CW_TICK_RATE;
constexpr const char* kDeviceLabels[kDeviceCount] = {"keys, player 1", "keys, player 2", "gamepad",
                                                     "other joystick"};
constexpr char kBlock = '\x10';
constexpr size_t kLongestName = 18;

int sideways(uint8_t taps) {
  return ((taps & CW_RIGHT) != 0 ? 1 : 0) - ((taps & CW_LEFT) != 0 ? 1 : 0);
}

// A key is named by what this keyboard has on it.
std::string name_of(Device device, int code) {
  if (device == Device::kJoystick) return "button " + std::to_string(code + 1);
  const char* const name =
      is_keyboard(device)
          ? sdl.SDL_GetKeyName(sdl.SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(code)))
          : sdl.SDL_GameControllerGetStringForButton(static_cast<SDL_GameControllerButton>(code));
  std::string text = name == nullptr ? "" : name;
  const bool is_printable =
      std::all_of(text.begin(), text.end(), [](uint8_t byte) { return byte < 0x80; });
  if (text.empty() || !is_printable) return "number " + std::to_string(code);
  std::transform(text.begin(), text.end(), text.begin(),
                 [](uint8_t letter) { return static_cast<char>(std::tolower(letter)); });
  return text.substr(0, kLongestName);
}

}  // namespace

bool OptionsMenu::tick(uint8_t taps) {
  if (ticks_to_wait_ > 0) {
    --ticks_to_wait_;
    return true;
  }
  if (!shows_controls_) return work_main_page(taps);
  work_controls_page(taps);
  return true;
}

bool OptionsMenu::work_main_page(uint8_t taps) {
  cursor_ = move_cursor(cursor_, kMainRows, taps);
  const bool selects = (taps & kSelect) != 0;
  if (cursor_ == kVolume) {
    settings_.volume = std::clamp(settings_.volume + sideways(taps), 0, kFullVolume);
  } else if (cursor_ == kFullscreen && (selects || sideways(taps) != 0)) {
    settings_.fullscreen = !settings_.fullscreen;
  } else if (cursor_ == kControls && selects) {
    shows_controls_ = true;
    cursor_ = kDevice;
    return true;
  }
  return cursor_ != kLeave || !selects;
}

void OptionsMenu::work_controls_page(uint8_t taps) {
  cursor_ = move_cursor(cursor_, kControlsRows, taps);
  const bool selects = (taps & kSelect) != 0;
  if (cursor_ == kDevice) {
    const int step = selects ? 1 : sideways(taps);
    device_ = static_cast<Device>((static_cast<int>(device_) + kDeviceCount + step) % kDeviceCount);
  } else if (selects && cursor_ == kDefaults) {
    settings_.bindings = default_bindings();
  } else if (selects && cursor_ == kBack) {
    shows_controls_ = false;
    cursor_ = kControls;
  } else if (selects) {
    ticks_to_wait_ = kTicksToWait;
  }
}

std::optional<Device> OptionsMenu::awaited() const {
  return ticks_to_wait_ > 0 ? std::optional(device_) : std::nullopt;
}

void OptionsMenu::bind(int code) {
  rebind(settings_.bindings, {device_, code, static_cast<uint8_t>(1 << (cursor_ - kFirstButton))});
  stop_waiting();
}

std::vector<PanelRow> OptionsMenu::main_page() const {
  const std::string level =
      std::string(settings_.volume, kBlock) + std::string(kFullVolume - settings_.volume, '-');
  return {{"volume", level},
          {"full screen", settings_.fullscreen ? "on" : "off"},
          {"controls"},
          {"back"}};
}

std::vector<PanelRow> OptionsMenu::controls_page() const {
  std::vector<PanelRow> rows = {
      {kDeviceLabels[static_cast<int>(device_)], lua::utf8_to_p8scii("⬅️➡️")}};
  for (int button = 0; button < kButtonCount; ++button) {
    const std::optional<int> code = first_code(settings_.bindings, device_, 1 << button);
    rows.push_back({kButtonNames[button], code ? name_of(device_, *code) : "-"});
  }
  if (awaited()) rows[cursor_].value = is_keyboard(device_) ? "press a key" : "press a button";
  rows.insert(rows.end(), {{"restore defaults"}, {"back"}});
  return rows;
}

void OptionsMenu::draw(Picture& picture) const {
  draw_panel(picture, shows_controls_ ? controls_page() : main_page(), cursor_);
}

}  // namespace cw::host
