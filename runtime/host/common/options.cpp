#include "runtime/host/common/options.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cstdio>

#include "runtime/host/common/fault.h"

namespace cw::host {
namespace {

constexpr int64_t kMaxCount = 1'000'000'000'000;
constexpr uint32_t kMaxMemoryMib = 65536;

// Ranges are checked, but would only clutter --help.
template <typename Number>
CLI::Validator between(Number least, Number most) {
  return CLI::Range(least, most).description("");
}

void add_run_options(CLI::App& app, PlayerOptions& options) {
  app.add_flag("--headless", options.headless,
               "No window, sound device or waiting; seed 0, a fixed date, and no saves without "
               "--data-dir");
  app.add_flag("--fullscreen", options.fullscreen, "Start in full screen");
  app.add_option("--frames", options.frames, "Stop once N pictures have been shown")
      ->type_name("N")
      ->check(between<int64_t>(0, kMaxCount));
  app.add_option("--ticks", options.ticks, "Stop after N sixtieths of a second of console time")
      ->type_name("N")
      ->check(between<int64_t>(0, kMaxCount));
  app.add_option("--seed", options.seed, "As srand(N) before the cart starts")
      ->type_name("N")
      ->check(between<double>(-kMaxCount, kMaxCount));
  app.add_option("--input", options.input, "Replay the input from a file")->type_name("FILE");
  app.add_option("--param", options.parameter, "What stat(6) returns")->type_name("TEXT");
  app.add_option("--data-dir", options.data_dir, "Where saves and printh files go")
      ->type_name("DIR");
}

void add_output_options(CLI::App& app, PlayerOptions& options) {
  app.add_option("--record", options.record, "Record the buttons, mouse and keyboard")
      ->type_name("FILE");
  app.add_option("--screenshot", options.screenshot, "Save the last picture")->type_name("F.png");
  app.add_option("--gif", options.gif, "Save all the pictures")->type_name("F.gif");
  app.add_option("--wav", options.wav, "Save all the sound")->type_name("F.wav");
  app.add_option("--hashes", options.hashes, "Save a hash of each picture and of its sound")
      ->type_name("FILE");
  app.add_option("--scale", options.scale, "Size of the window, screenshot and GIF")
      ->type_name("N")
      ->check(between(1, kMaxScale));
}

}  // namespace

void add_console_options(CLI::App& app, PlayerOptions& options) {
  app.add_option("--cpu", options.cpu, "smooth: no slowdown; console: overruns cost frames")
      ->type_name("MODE")
      ->check(CLI::IsMember({"smooth", "console"}).description(""));
  app.add_option("--screen", options.screen, "What the screen holds at the start")
      ->type_name("blank|boot|F.png");
  app.add_option("--memory", options.memory_mib, "Cap on the cart's heap and stacks")
      ->type_name("MIB")
      ->check(between<uint32_t>(1, kMaxMemoryMib));
}

void add_player_options(CLI::App& app, PlayerOptions& options) {
  add_run_options(app, options);
  add_output_options(app, options);
  add_console_options(app, options);
}

std::optional<int> parse_player_options(int argc, const char* const* argv, const char* title,
                                        PlayerOptions& options) {
  CLI::App app(title);
  app.allow_windows_style_options(false);
  add_player_options(app, options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kSuccess : kCallFault;
  }
  return std::nullopt;
}

}  // namespace cw::host
