// remote-player COUNT WORD... [--profile FOLDER] [PLAYER OPTION]...
//
// Plays the firmware that the emulator command of COUNT words starts, headless. For
// `cartwright bench`, it writes the records of profiler/records.h to FOLDER.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <span>
#include <string_view>
#include <vector>

#include "runtime/host/common/fault.h"
#include "runtime/host/common/options.h"
#include "runtime/host/desktop/player.h"
#include "runtime/host/remote/console.h"
#include "runtime/host/remote/profile.h"

namespace cw::host {
namespace {

constexpr size_t kStartUpTicks = 2 * CW_TICK_RATE;
constexpr double kMillion = 1e6;

void report_speed(std::span<const uint32_t> instructions) {
  if (instructions.size() <= kStartUpTicks) return;
  instructions = instructions.subspan(kStartUpTicks);
  const double total = std::accumulate(instructions.begin(), instructions.end(), 0.0);
  if (total == 0) return;
  std::fprintf(
      stderr,
      "%.1f million instructions a second after start-up, and %.2f million in the worst tick\n",
      total * int{CW_TICK_RATE} / static_cast<double>(instructions.size()) / kMillion,
      std::ranges::max(instructions) / kMillion);
}

int play(const PlayerOptions& options) {
  Player player(options);
  std::vector<uint32_t> instructions;
  while (!player.done()) {
    player.tick({});
    instructions.push_back(last_tick_cost().instructions);
  }
  const int exit_code = player.finish();
  if (exit_code == kSuccess) report_speed(instructions);
  return exit_code;
}

}  // namespace
}  // namespace cw::host

int main(int argc, char** argv) {
  using namespace cw::host;
  const auto count = static_cast<int>(argc < 2 ? 0 : std::strtol(argv[1], nullptr, 10));
  if (count < 1 || count > argc - 2) return kCallFault;
  std::vector<char*> command(argv + 2, argv + 2 + count);
  command.push_back(nullptr);
  set_emulator_command(command.data());

  PlayerOptions options;
  int last = count + 1;  // The last argument that is not the player's.
  options.is_profiled = last + 2 < argc && argv[last + 1] == std::string_view("--profile");
  if (options.is_profiled) last += 2;
  // It is passed over, as a program's name is.
  if (const auto exit_code = parse_player_options(argc - last, argv + last, "", options)) {
    return *exit_code;
  }
  options.headless = true;
  try {
    return options.is_profiled ? profile_firmware(argv[last], options) : play(options);
  } catch (const Fault& fault) {
    std::fprintf(stderr, "error: %s\n", fault.what());
    return kCallFault;
  }
}
