#include <cstdio>

#include "runtime/host/common/fault.h"
#include "runtime/host/common/options.h"
#include "runtime/host/desktop/launch.h"
#include "runtime/host/desktop/player.h"
#include "runtime/host/desktop/window/play.h"
#include "runtime/machine/bundle.h"

int main(int argc, char** argv) {
  using namespace cw::host;
  prepare_launch(argc, argv);
  PlayerOptions options;
  options.save_folder = cw::machine::bundle.identity.save_folder;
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
#ifdef CW_NO_WINDOW
      throw Fault("this program was built without SDL2's headers, and plays only with --headless");
#else
      play_in_window(player, options);
#endif
    }
    return player.finish();
  } catch (const Fault& fault) {
    std::fprintf(stderr, "error: %s\n", fault.what());
    return kCallFault;
  }
}
