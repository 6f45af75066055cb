// The player's command line, which `cartwright run` takes too.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}  // namespace CLI

namespace cw::host {

// An empty string or a 0 is an option that was not given.
struct PlayerOptions {
  bool headless = false;
  bool fullscreen = false;
  std::optional<int64_t> frames;
  std::optional<int64_t> ticks;
  std::optional<double> seed;
  std::string input;
  std::string record;
  std::string screenshot;
  std::string gif;
  std::string wav;
  std::string hashes;
  int scale = 0;
  std::string cpu;     // "smooth" or "console".
  std::string screen;  // "blank", "boot" or a PNG file.
  std::string parameter;
  std::string data_dir;
  uint32_t memory_mib = 0;
  // Set by `bench`, whose runs must all take one course: nothing is written to the data folder, and
  // stat(0) is the same in every build.
  bool is_profiled = false;
  // Not an option: where a packaged game saves, within the usual data folder.
  std::string save_folder;
};

inline constexpr int kMaxScale = 32;

void add_player_options(CLI::App& app, PlayerOptions& options);
// Just those that a build can fix as defaults: --cpu, --screen and --memory.
void add_console_options(CLI::App& app, PlayerOptions& options);

// Returns an exit code if there is nothing to play: after --help, or a message about a bad option.
std::optional<int> parse_player_options(int argc, const char* const* argv, const char* title,
                                        PlayerOptions& options);

}  // namespace cw::host
