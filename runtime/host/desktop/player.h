// One run of the cart as the command line describes it, with or without a window: it starts the
// console, serves its callbacks, replays and records, and knows when to stop.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "runtime/host/common/options.h"
#include "runtime/host/desktop/captures.h"
#include "runtime/host/desktop/recorders.h"
#include "runtime/host/files/data_folder.h"
#include "runtime/host/replay/input_script.h"

namespace cw::host {

class Player {
 public:
  // Throws Fault, as `tick` and `finish` do.
  explicit Player(const PlayerOptions& options);
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;
  ~Player();

  // The cart gets it at the next tick, after those from the input file.
  void send(InputEvent event) { queue_event(live_events_, std::move(event)); }
  // `live` is held as well as what the input file says. Returns cw_tick's flags.
  uint32_t tick(const PlayerButtons& live);
  // The last tick's. A headless run has none, unless it is recording them.
  std::span<const int16_t> samples() const { return {samples_, sample_count_}; }

  bool done() const;
  // Writes the output files, and returns the exit code.
  int finish();

  // An extcmd() from the cart, or the same from a key.
  void command(std::string_view name, const char* argument);
  std::function<void(std::string_view name, const char* argument)> on_command;
  std::function<void(const char* report)> on_error;

  // For a file of the player's in the data folder. One that cannot be read is empty.
  std::string read_own_file(const char* path);
  void write_own_file(const char* path, std::string_view text);

 private:
  void read_input_file();
  void start_console();
  void connect_callbacks(cw_config& config);
  void print(const char* bytes, size_t size);
  int write_file(const char* path, const void* bytes, size_t size, bool append);
  void deliver_events(const InputEvents& events);
  void press_buttons(const PlayerButtons& live);
  void record_output();

  const PlayerOptions& options_;
  InputScript script_;
  InputEvents live_events_;
  Recorders recorders_;
  std::optional<DataFolder> data_folder_;
  std::optional<Captures> captures_;

  PlayerButtons held_ = {};
  int64_t ticks_ = 0;
  int64_t pictures_ = 0;
  uint32_t flags_ = 0;
  bool has_printed_ = false;  // In this tick.
  bool last_write_failed_ = false;
  bool any_write_failed_ = false;
  int16_t samples_[CW_MAX_TICK_SAMPLES] = {};
  size_t sample_count_ = 0;
};

}  // namespace cw::host
