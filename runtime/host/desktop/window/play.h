#pragma once

#include "runtime/host/common/options.h"
#include "runtime/host/desktop/player.h"

namespace cw::host {

// Runs in real time until the player is done or the window is closed. Throws Fault.
void play_in_window(Player& player, const PlayerOptions& options);

}  // namespace cw::host
