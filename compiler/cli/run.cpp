#include "compiler/cli/commands.h"
#include "compiler/cli/footprint.h"
#include "compiler/toolchain/backend.h"

namespace cw::cli {

void run(const CompileOptions& options, const toolchain::Target& target,
         std::vector<std::string> player_arguments) {
  const Translation translation = translate(options, target.takes_parts);
  const std::string program = compile(translation, options, target);
  if (target.name == toolchain::kCortexM.name) {
    check_footprint(program, options.ram_kib);
    toolchain::play_firmware(program, player_arguments);
  }
  player_arguments.insert(player_arguments.begin(), translation.name);
  toolchain::play(program, player_arguments);
}

}  // namespace cw::cli
