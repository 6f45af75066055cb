#include "runtime/host/desktop/player.h"

#include <bit>
#include <cmath>
#include <cstdio>
#include <utility>
#include <vector>

#include "runtime/host/common/fault.h"
#include "runtime/host/common/png_file.h"
#include "runtime/host/desktop/signals.h"
#include "runtime/host/files/file_system.h"
#include "runtime/host/files/wall_clock.h"

namespace cw::host {
namespace {

constexpr size_t kCacheLineBytes = 64;

bool is_scripted(const PlayerOptions& options) {
  return !options.input.empty() || !options.record.empty();
}

uint32_t choose_seed(const PlayerOptions& options) {
  if (options.seed && std::isfinite(*options.seed)) {
    return static_cast<uint32_t>(static_cast<int64_t>(*options.seed * 65536));
  }
  // A recording is of no use without the seed that it was played with.
  const bool repeatable = options.headless || is_scripted(options);
  return repeatable ? 0 : seed_from_wall_clock();
}

std::optional<DataFolder> choose_data_folder(const PlayerOptions& options) {
  if (!options.data_dir.empty()) return DataFolder(options.data_dir);
  if (options.headless) return std::nullopt;
  const std::string shared = default_data_folder();
  if (shared.empty()) {
    std::fputs("warning: no home folder to save in; give --data-dir\n", stderr);
    return std::nullopt;
  }
  if (options.save_folder.empty()) return DataFolder(shared);
  return DataFolder(shared + "/" + options.save_folder, {shared});
}

void report(void* player, int severity, const char* message) {
  const auto& on_error = static_cast<Player*>(player)->on_error;
  if (severity == CW_ERROR && on_error) on_error(message);
  std::fflush(stdout);
  std::fprintf(stderr, "%s%s\n", severity == CW_WARNING ? "warning: " : "", message);
}

// A write that was waiting for its reader fails when a signal comes. The rest is dropped.
bool output_was_cut_off() { return was_interrupted() && std::ferror(stdout) != 0; }

size_t read_input(void* /*player*/, uint8_t* bytes, size_t capacity) {
  std::fflush(stdout);
  return was_interrupted() ? 0 : std::fread(bytes, 1, capacity, stdin);
}

void check_standard_output() {
  std::fflush(stdout);
  if (std::ferror(stdout) != 0 && !was_interrupted()) {
    throw Fault("cannot write " + describe_failure("standard output"));
  }
}

}  // namespace

Player::Player(const PlayerOptions& options) : options_(options), recorders_(options) {
  read_input_file();
  data_folder_ = choose_data_folder(options);
  if (data_folder_ && !options.is_profiled) captures_.emplace(data_folder_->full_path("captures"));
  use_binary_mode(stdin);
  use_binary_mode(stdout);
  catch_signals();
  start_console();
}

Player::~Player() { cw_stop(); }

void Player::read_input_file() {
  if (options_.input.empty()) return;
  std::string text;
  if (!read_whole_file(options_.input, text)) {
    throw Fault("cannot read " + describe_failure(options_.input));
  }
  const std::string fault = script_.parse(text);
  if (!fault.empty()) throw Fault(options_.input + ":" + fault);
}

void Player::start_console() {
  cw_config config = {};
  config.size = sizeof config;
  config.flags = CW_OFFER_SHUTDOWN;
  if (options_.is_profiled || !options_.hashes.empty()) config.flags |= CW_REPRODUCIBLE;
  // A recording must find the same pause menu when it is played again, with or without a window.
  if (!options_.headless && !is_scripted(options_)) config.flags |= CW_OFFER_OPTIONS;
  config.seed = choose_seed(options_);
  config.memory_mib = options_.memory_mib;
  config.parameter = options_.parameter.c_str();
  if (options_.cpu == "smooth") config.cpu = CW_CPU_SMOOTH;
  if (options_.cpu == "console") config.cpu = CW_CPU_CONSOLE;

  std::vector<uint8_t> screen;
  if (options_.screen == "blank" || options_.screen == "boot") {
    config.screen = options_.screen == "boot" ? CW_SCREEN_BOOT : CW_SCREEN_BLANK;
  } else if (!options_.screen.empty()) {
    screen = read_screen_png(options_.screen);
    config.screen_memory = screen.data();
  }
  connect_callbacks(config);
  cw_start(&config);
}

void Player::connect_callbacks(cw_config& config) {
  config.user = this;
  config.report = report;
  config.print = [](void* player, const char* bytes, size_t size) {
    static_cast<Player*>(player)->print(bytes, size);
  };
  config.read_input = read_input;
  config.command = [](void* player, const char* name, const char* argument) {
    static_cast<Player*>(player)->command(name, argument);
  };
  if (!data_folder_) return;
  config.read_file = [](void* player, const char* path, const void** bytes, size_t* size) {
    return static_cast<Player*>(player)->data_folder_->read(path, bytes, size);
  };
  config.write_file = [](void* player, const char* path, const void* bytes, size_t size,
                         int append) {
    return static_cast<Player*>(player)->write_file(path, bytes, size, append != 0);
  };
}

void Player::print(const char* bytes, size_t size) {
  has_printed_ = true;
  if (!output_was_cut_off()) std::fwrite(bytes, 1, size, stdout);
}

// The game goes on when a save fails: the disk may have room again by the next try.
int Player::write_file(const char* path, const void* bytes, size_t size, bool append) {
  if (options_.is_profiled) return CW_FILE_OK;
  const int outcome = data_folder_->write(path, bytes, size, append);
  const bool failed = outcome != CW_FILE_OK;
  if (failed && !last_write_failed_) report(this, CW_WARNING, data_folder_->failure().c_str());
  last_write_failed_ = failed;
  any_write_failed_ |= failed;
  return outcome;
}

std::string Player::read_own_file(const char* path) {
  const void* bytes = nullptr;
  size_t size = 0;
  if (!data_folder_ || data_folder_->read(path, &bytes, &size) != CW_FILE_OK) return "";
  return {static_cast<const char*>(bytes), size};
}

void Player::write_own_file(const char* path, std::string_view text) {
  if (data_folder_) write_file(path, text.data(), text.size(), /*append=*/false);
}

void Player::command(std::string_view name, const char* argument) {
  if (captures_) captures_->command(name, argument, ticks_);
  if (on_command) on_command(name, argument);
}

uint32_t Player::tick(const PlayerButtons& live) {
  if (script_.has_events(ticks_)) deliver_events(script_.take_events(ticks_));
  if (!live_events_.empty()) deliver_events(std::exchange(live_events_, {}));
  press_buttons(live);
  if (!options_.headless && ticks_ % CW_TICK_RATE == 0) set_date_from_wall_clock();
  flags_ = cw_tick();
  record_output();
  ++ticks_;
  recorders_.check();
  if (std::exchange(has_printed_, false)) check_standard_output();
  return flags_;
}

void Player::deliver_events(const InputEvents& events) {
  for (const InputEvent& event : events) {
    deliver(event);
    recorders_.add_event(ticks_, event);
  }
}

void Player::press_buttons(const PlayerButtons& live) {
  const auto word = [](const PlayerButtons& buttons) { return std::bit_cast<uint64_t>(buttons); };
  const uint64_t held = word(script_.buttons_at(ticks_)) | word(live);
  if (held == word(held_)) return;
  held_ = std::bit_cast<PlayerButtons>(held);
  for (int player = 0; player < CW_PLAYERS; ++player) {
    cw_set_buttons(player, held_[player]);
  }
  recorders_.add_buttons({ticks_, held_});
}

void Player::record_output() {
  sample_count_ = 0;
  if (!options_.headless || recorders_.want_samples() || (captures_ && captures_->want_samples())) {
    sample_count_ = cw_read_samples(samples_);
    recorders_.add_samples(samples());
    if (captures_) captures_->add_samples(samples());
  }
  if ((flags_ & CW_NEW_PICTURE) != 0) {
    ++pictures_;
    recorders_.hash_picture();
    if (recorders_.want_pictures() || captures_) {
      // No vector that fills it then straddles two cache lines.
      alignas(kCacheLineBytes) Picture picture;
      cw_read_colours(picture.data());
      recorders_.add_picture(picture, ticks_);
      if (captures_) captures_->add_picture(picture, ticks_);
    }
  }
  const bool has_settled = (flags_ & (CW_NEW_PICTURE | CW_FINISHED)) != 0;
  if (captures_ && has_settled) captures_->save_screenshots();
}

bool Player::done() const {
  if (was_interrupted() || (flags_ & (CW_FAILED | CW_QUIT)) != 0) return true;
  if (options_.ticks && ticks_ >= *options_.ticks) return true;
  // The last picture gets its whole frame, so that N frames hold N frames of sound.
  if (options_.frames && pictures_ >= *options_.frames && (flags_ & CW_MID_FRAME) == 0) return true;
  // A window stays open on a finished cart, unless it was waiting for pictures that cannot come.
  return (flags_ & CW_FINISHED) != 0 && (options_.headless || options_.frames);
}

int Player::finish() {
  cancel_forced_exit();
  cw_flush_saves();
  recorders_.finish(ticks_);
  check_standard_output();
  if ((flags_ & CW_FAILED) != 0) return kCartFault;
  return any_write_failed_ ? kCallFault : kSuccess;
}

}  // namespace cw::host
