// The menu behind the pause menu's "options": volume, full screen and controls. It changes the
// settings, and leaves it to others to act on them.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/host/desktop/window/panel.h"
#include "runtime/host/desktop/window/settings.h"

namespace cw::host {

class OptionsMenu {
 public:
  explicit OptionsMenu(Settings& settings) : settings_(settings) {}

  // Once a tick, with the buttons that have just gone down. False once the menu has been left.
  bool tick(uint8_t taps);
  void draw(Picture& picture) const;

  // While it waits for the key or button to bind, the device that it must come from.
  std::optional<Device> awaited() const;
  void bind(int code);
  void stop_waiting() { ticks_to_wait_ = 0; }

 private:
  enum MainRow : uint8_t { kVolume, kFullscreen, kControls, kLeave, kMainRows };
  enum ControlsRow : uint8_t {
    kDevice,
    kFirstButton,
    kDefaults = kFirstButton + kButtonCount,
    kBack,
    kControlsRows
  };

  bool work_main_page(uint8_t taps);
  void work_controls_page(uint8_t taps);
  std::vector<PanelRow> main_page() const;
  std::vector<PanelRow> controls_page() const;

  Settings& settings_;
  bool shows_controls_ = false;
  int cursor_ = 0;
  Device device_ = Device::kFirstKeys;
  int ticks_to_wait_ = 0;
};

}  // namespace cw::host
