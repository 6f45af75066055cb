#include "runtime/host/remote/console.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

#include "runtime/host/cartwright.h"
#include "runtime/host/common/fault.h"
#include "runtime/host/remote/emulator.h"
#include "runtime/host/remote/messages.h"
#include "runtime/host/shown_picture.h"

namespace cw::host {
namespace {

class RemoteConsole {
 public:
  void start(char* const* command, const cw_config& config) {
    config_ = config;
    emulator_.emplace(command);
    const std::string_view parameter = config.parameter;
    const uint32_t screen_size = config.screen_memory == nullptr ? 0 : CW_SCREEN_BYTES;
    const cw_remote_start start = {config.flags,
                                   config.seed,
                                   config.memory_mib,
                                   config.cpu,
                                   config.screen,
                                   screen_size,
                                   static_cast<uint32_t>(parameter.size() + 1),
                                   is_profiled ? 1U : 0U};
    emulator_->send(&start, sizeof start);
    emulator_->send(config.screen_memory, screen_size);
    emulator_->send(config.parameter, start.parameter_size);
    finish_tick();
  }

  uint32_t tick() {
    answer(1, {buttons.data(), buttons.size()});
    return finish_tick();
  }

  // The firmware writes its saves and ends.
  void stop() {
    if (!emulator_) return;
    answer(0);
    serve();
    emulator_.reset();
  }

  void call(uint32_t kind, const std::array<int32_t, 3>& arguments) {
    call(kind, 0, {reinterpret_cast<const char*>(arguments.data()), sizeof arguments});
  }

  void call(uint32_t kind, int32_t number, std::string_view bytes) {
    if (bytes.size() > CW_REMOTE_CAPACITY) {
      throw Fault("the firmware has no room for an input of " + std::to_string(bytes.size()) +
                  " bytes");
    }
    const cw_remote_header header = {kind, number, static_cast<uint32_t>(bytes.size())};
    emulator_->send(&header, sizeof header);
    emulator_->send(bytes.data(), bytes.size());
  }

  void abandon() { emulator_.reset(); }

  std::array<char, CW_PLAYERS> buttons{};
  std::array<uint8_t, CW_SCREEN_PIXELS> picture{};
  std::string samples;
  std::string title;
  TickCost cost;
  bool is_profiled = false;

 private:
  uint32_t finish_tick() {
    if (const std::optional<uint32_t> flags = serve()) return *flags;
    throw Fault("the emulator has stopped");
  }

  // Until a tick is done, whose flags it returns, or the firmware ends.
  std::optional<uint32_t> serve() {
    cw_remote_header header = {};
    std::string bytes;
    while (emulator_->receive(&header, sizeof header)) {
      if (header.kind > CW_REMOTE_TICK_DONE) break;
      if (header.kind == CW_REMOTE_TICK_DONE) return header.number;
      bytes.resize(header.size);
      if (!emulator_->receive(bytes.data(), bytes.size())) break;
      handle(header.kind, header.number, bytes);
    }
    return std::nullopt;
  }

  void handle(uint32_t kind, int32_t number, const std::string& bytes) {
    switch (kind) {
      case CW_REMOTE_NAME:
        name_ = bytes;
        return;
      case CW_REMOTE_TITLE:
        title = bytes;
        return;
      case CW_REMOTE_SAMPLES:
        samples = bytes.substr(0, CW_MAX_TICK_SAMPLES * sizeof(int16_t));
        return;
      case CW_REMOTE_ROW:
        std::ranges::copy(
            bytes.substr(0, CW_SCREEN_SIDE),
            &picture[static_cast<uint32_t>(number) % CW_SCREEN_SIDE * CW_SCREEN_SIDE]);
        return;
      case CW_REMOTE_COST:
        cost.instructions = number;
        return;
      case CW_REMOTE_PROFILE:
        cost.arena_peak = number;
        cost.sampled_addresses.resize(bytes.size() / sizeof(uint32_t));
        bytes.copy(reinterpret_cast<char*>(cost.sampled_addresses.data()),
                   cost.sampled_addresses.size() * sizeof(uint32_t));
        return;
      case CW_REMOTE_PRINT:
        return config_.print(config_.user, bytes.data(), bytes.size());
      case CW_REMOTE_REPORT:
        return config_.report(config_.user, number, bytes.c_str());
      case CW_REMOTE_COMMAND:
        return config_.command(config_.user, name_.c_str(), bytes.c_str());
      case CW_REMOTE_READ_INPUT:
        return read_input(number);
      case CW_REMOTE_READ_FILE:
        return read_file(bytes);
      default:
        return write_file(bytes, number);
    }
  }

  void read_input(size_t capacity) {
    std::string input(capacity, '\0');
    input.resize(
        config_.read_input(config_.user, reinterpret_cast<uint8_t*>(input.data()), capacity));
    answer(0, input);
  }

  void read_file(const std::string& path) {
    if (config_.read_file == nullptr) return answer(CW_FILE_MISSING);
    const void* contents = nullptr;
    size_t size = 0;
    const int outcome = config_.read_file(config_.user, path.c_str(), &contents, &size);
    if (outcome != CW_FILE_OK) return answer(outcome);
    if (size > CW_REMOTE_CAPACITY) return answer(CW_FILE_FAILED);
    answer(outcome, {static_cast<const char*>(contents), size});
  }

  void write_file(const std::string& contents, int append) {
    if (config_.write_file == nullptr) return answer(CW_FILE_OK);
    answer(
        config_.write_file(config_.user, name_.c_str(), contents.data(), contents.size(), append));
  }

  void answer(int32_t number, std::string_view bytes = {}) {
    call(CW_REMOTE_ANSWER, number, bytes);
  }

  cw_config config_ = {};
  std::optional<Emulator> emulator_;
  std::string name_;
};

char* const* emulator_command = nullptr;
RemoteConsole console;

}  // namespace

void set_emulator_command(char* const* command) { emulator_command = command; }

void ask_for_profile() { console.is_profiled = true; }

const TickCost& last_tick_cost() { return console.cost; }

}  // namespace cw::host

using cw::host::console;

void cw_start(const cw_config* config) { console.start(cw::host::emulator_command, *config); }

// The player asks for this once, at the end.
void cw_flush_saves() { console.stop(); }

void cw_stop() { console.abandon(); }

uint32_t cw_tick() { return console.tick(); }

void cw_set_buttons(int player, uint32_t buttons) {
  console.buttons[player] = static_cast<char>(buttons);
}

void cw_set_mouse(int x, int y, uint32_t buttons) {
  console.call(CW_REMOTE_SET_MOUSE, {x, y, static_cast<int32_t>(buttons)});
}

void cw_move_mouse(int right, int down, int wheel) {
  console.call(CW_REMOTE_MOVE_MOUSE, {right, down, wheel});
}

void cw_set_key(int scancode, int down) { console.call(CW_REMOTE_SET_KEY, {scancode, down}); }

void cw_type(const char* text) { console.call(CW_REMOTE_TYPE, 0, {text, std::strlen(text) + 1}); }

void cw_paste(const char* text) { console.call(CW_REMOTE_PASTE, 0, {text, std::strlen(text) + 1}); }

void cw_drop(int channel, const void* bytes, size_t size) {
  console.call(CW_REMOTE_DROP, channel, {static_cast<const char*>(bytes), size});
}

void cw_reset() { console.call(CW_REMOTE_RESET, {}); }

// The firmware sends only the colours.
const cw::machine::DisplaySnapshot* cw::host::shown_picture() { return nullptr; }

void cw_read_colours(uint8_t* colours) { std::ranges::copy(console.picture, colours); }

size_t cw_read_samples(int16_t* samples) {
  std::memcpy(samples, console.samples.data(), console.samples.size());
  return console.samples.size() / sizeof *samples;
}

const char* cw_title() { return console.title.c_str(); }

// A headless run keeps its fixed date.
void cw_set_date(int64_t /*unix_seconds*/, int32_t /*utc_offset_seconds*/) {}
