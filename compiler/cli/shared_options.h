// Options that several commands spell alike. CLI11 is slow to compile, so only the files that
// declare commands include this.
#pragma once

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <functional>
#include <string>
#include <vector>

#include "compiler/toolchain/target.h"
#include "runtime/host/common/options.h"

namespace cw::cli {

inline constexpr const char* kPlayerGroup = "Player options";

// `target` is read once the command has been parsed.
inline void declare_ram(CLI::App& command, const std::string& target, uint32_t& ram_kib) {
  const CLI::Option* ram =
      command.add_option("--ram", ram_kib, "For cortex-m: all the RAM that it may use")
          ->type_name("KIB")
          ->check(CLI::Range(uint32_t{1}, toolchain::kMostRamKib).description(""))
          ->capture_default_str();
  command.callback([&target, ram] {
    if (!ram->empty() && target != toolchain::kCortexM.name) {
      throw CLI::RequiresError("--ram", "--target cortex-m");
    }
  });
}

inline void declare_player_options(CLI::App& command, host::PlayerOptions& options) {
  command.option_defaults()->group(kPlayerGroup);
  host::add_player_options(command, options);
}

// The player options that were given, spelled again for the player's own process.
inline std::vector<std::string> player_arguments(
    const CLI::App& command, const std::function<bool(const std::string& name)>& is_wanted) {
  std::vector<std::string> arguments;
  for (const CLI::Option* option : command.get_options()) {
    if (option->get_group() != kPlayerGroup || !is_wanted(option->get_name())) continue;
    for (const std::string& value : option->results()) {
      if (option->get_expected_min() == 0) {
        arguments.push_back(option->get_name() + "=" + value);
      } else {
        arguments.insert(arguments.end(), {option->get_name(), value});
      }
    }
  }
  return arguments;
}

}  // namespace cw::cli
