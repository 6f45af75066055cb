#include <cstdio>

#include "runtime/host/common/fault.h"
#include "runtime/host/common/options.h"
#include "runtime/host/desktop/player.h"
#include "runtime/host/desktop/window/play.h"

int main(int argc, char** argv) {
  using namespace cw::host;
  PlayerOptions options;
  if (const auto exit_code = parse_player_options(argc, argv, cw_title(), options)) {
    return *exit_code;
  }
  try {
    Player player(options);
    if (options.headless) {
      while (!player.done()) {
        player.tick({});
      }
    } else {
      play_in_window(player, options);
    }
    return player.finish();
  } catch (const Fault& fault) {
    std::fprintf(stderr, "error: %s\n", fault.what());
    return kCallAtFault;
  }
}
