// What the player has chosen in the options menu. All games in a data folder share it.
#pragma once

#include <string>

#include "runtime/host/desktop/window/bindings.h"

namespace cw::host {

inline constexpr int kFullVolume = 8;
inline constexpr const char* kSettingsPath = "settings/player.txt";

struct Settings {
  int volume = kFullVolume;
  bool fullscreen = false;
  Bindings bindings = default_bindings();

  friend bool operator==(const Settings&, const Settings&) = default;
};

// docs/playing.md has the format. A line that makes no sense leaves its setting as it was.
Settings parse_settings(const std::string& text);
std::string format_settings(const Settings& settings);

}  // namespace cw::host
