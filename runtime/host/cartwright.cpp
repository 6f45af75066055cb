#include "runtime/host/cartwright.h"

#include <algorithm>
#include <cstring>
#include <optional>

#include "runtime/host/callback_platform.h"
#include "runtime/host/power_on.h"
#include "runtime/host/scheduler.h"
#include "runtime/host/shown_picture.h"
#include "runtime/host/snapshot.h"
#include "runtime/lua/execution.h"
#include "runtime/machine/audio/audio.h"
#include "runtime/machine/bundle.h"
#include "runtime/machine/short_text.h"
#include "runtime/machine/state.h"

namespace {

namespace host = cw::host;
namespace lua = cw::lua;
namespace machine = cw::machine;
using CartState = host::Scheduler::CartState;

static_assert(CW_SCREEN_PIXELS == machine::kScreenPixels);
static_assert(CW_SCREEN_BYTES == machine::kScreenBytes);
static_assert(CW_TICK_RATE == machine::kTicksPerSecond);
static_assert(CW_SAMPLE_RATE == machine::audio::kSampleRate);
static_assert(CW_PLAYERS == machine::kPlayerCount);
static_assert(int{CW_PAUSE} == int{machine::kButtonPause});

// These belong to the host, and no snapshot holds them.
std::optional<host::CallbackPlatform> platform;  // From cw_start to cw_stop.
bool is_ticking = false;

// Present while the console is on.
std::optional<host::Scheduler> scheduler;

// The caller may have been compiled with a shorter cw_config than ours, or a longer one.
cw_config complete(const cw_config* given) {
  cw_config config = {};
  if (given != nullptr) std::memcpy(&config, given, std::min<size_t>(given->size, sizeof config));
  return config;
}

machine::CpuMode cpu_mode(const cw_config& config) {
  const bool as_console =
      config.cpu == 0 ? machine::bundle.defaults.console_cpu : config.cpu == CW_CPU_CONSOLE;
  return as_console ? machine::CpuMode::kConsole : machine::CpuMode::kSmooth;
}

size_t memory_limit(const cw_config& config) {
  const uint64_t mib =
      config.memory_mib == 0 ? machine::bundle.defaults.memory_mib : config.memory_mib;
  return static_cast<size_t>(std::min<uint64_t>(mib << 20, SIZE_MAX / 2));
}

uint32_t status_flags() {
  const bool playing = scheduler->state() == CartState::kRunning && !machine::pause_menu.is_open();
  uint32_t flags = 0;
  if (scheduler->mid_frame()) flags |= CW_MID_FRAME;
  if (machine::pause_menu.is_open()) flags |= CW_PAUSED;
  if (scheduler->state() == CartState::kFinished) flags |= CW_FINISHED;
  if (scheduler->state() == CartState::kFailed) flags |= CW_FAILED;
  if (scheduler->state() == CartState::kQuit) flags |= CW_QUIT;
  if (playing && machine::Devkit::enabled()) flags |= CW_USES_MOUSE;
  if (playing && machine::Devkit::pointer_locked()) flags |= CW_LOCKS_MOUSE;
  if (machine::pause_menu.muted) flags |= CW_MUTED;
  if (scheduler->wants_options()) flags |= CW_WANTS_OPTIONS;
  return flags;
}

bool has_room_to_start(const cw_config& config) {
  if (config.arena == nullptr && lua::pages::system_has_memory()) return true;
  const size_t given = config.arena == nullptr ? 0 : config.arena_size;
  const size_t needed = lua::least_arena_for(*machine::bundle.carts.front().code);
  if (given >= needed) return true;
  const auto message = machine::ShortText<128>::of("out of memory: the cart needs an arena of ",
                                                   needed, " bytes to start, and more to play");
  platform->report(CW_ERROR, message.c_str());
  return false;
}

bool is_between_ticks() { return scheduler && !is_ticking; }

}  // namespace

void cw_start(const cw_config* config) {
  cw_stop();
  const cw_config settings = complete(config);
  machine::platform = &platform.emplace(settings);
  if (!has_room_to_start(settings)) return;
  host::power_on(settings);
  scheduler.emplace(cpu_mode(settings), memory_limit(settings));
}

void cw_stop() {
  if (scheduler) {
    scheduler->flush_saves();
    machine::reset_state();
    lua::shut_down();
    scheduler.reset();
  }
  machine::platform = nullptr;
  platform.reset();
}

void cw_flush_saves() {
  if (scheduler) scheduler->flush_saves();
}

void cw_reset() {
  if (scheduler) scheduler->restart_cart();
}

void cw_close_menu() {
  if (!machine::pause_menu.is_open()) return;
  machine::pause_menu.close();
  machine::buttons.ignore_until_released();
}

void cw_set_muted(int muted) { machine::pause_menu.muted = muted != 0; }

uint32_t cw_tick() {
  if (!scheduler) return platform ? CW_FAILED : CW_FINISHED;
  is_ticking = true;
  const uint32_t flags = scheduler->tick() ? CW_NEW_PICTURE : 0;
  if (scheduler->has_just_failed()) platform->report(CW_ERROR, lua::failure_report());
  is_ticking = false;
  return flags | status_flags();
}

size_t cw_snapshot_size() { return is_between_ticks() ? host::snapshot_size(*scheduler) : 0; }

int cw_snapshot(void* to, size_t capacity) {
  if (!is_between_ticks() || to == nullptr) return 0;
  return host::save_snapshot(*scheduler, {static_cast<std::byte*>(to), capacity}) ? 1 : 0;
}

int cw_restore(const void* from, size_t size) {
  if (!is_between_ticks() || from == nullptr) return 0;
  return host::restore_snapshot(*scheduler, {static_cast<const std::byte*>(from), size}) ? 1 : 0;
}

const machine::DisplaySnapshot* host::shown_picture() {
  return scheduler && !machine::pause_menu.is_open() ? &scheduler->shown() : nullptr;
}

void cw_read_colours(uint8_t* colours) {
  if (scheduler) {
    scheduler->render_picture(std::span<uint8_t, CW_SCREEN_PIXELS>(colours, CW_SCREEN_PIXELS));
  } else {
    std::fill_n(colours, CW_SCREEN_PIXELS, 0);
  }
}

void cw_read_row(int y, uint8_t* colours) {
  if (scheduler && y >= 0 && y < CW_SCREEN_SIDE) {
    scheduler->render_row(y, std::span<uint8_t, CW_SCREEN_SIDE>(colours, CW_SCREEN_SIDE));
  } else {
    std::fill_n(colours, CW_SCREEN_SIDE, 0);
  }
}

void cw_read_pixels(uint32_t* pixels) {
  // The last quarter of `pixels` serves as the buffer for the colours. Each colour is read before a
  // pixel overwrites it.
  uint8_t* const colours = reinterpret_cast<uint8_t*>(pixels + CW_SCREEN_PIXELS) - CW_SCREEN_PIXELS;
  cw_read_colours(colours);
  machine::convert_to_rgb(std::span<const uint8_t, CW_SCREEN_PIXELS>(colours, CW_SCREEN_PIXELS),
                          std::span<uint32_t, CW_SCREEN_PIXELS>(pixels, CW_SCREEN_PIXELS));
}

uint32_t cw_colour_to_rgb(uint8_t colour) { return machine::rgb_of(colour); }

uint32_t cw_cpu_load() { return scheduler ? scheduler->shown_load().bits() : 0; }

size_t cw_arena_peak() {
  if (!lua::pages::has_arena()) return 0;
  return lua::pages::arena_size_for(lua::state.pages.frontiers[0] * lua::kPageSize);
}

size_t cw_read_samples(int16_t* samples) {
  return scheduler ? scheduler->render_samples(samples) : 0;
}

uint8_t* cw_gpio() { return reinterpret_cast<uint8_t*>(&machine::ram[machine::region::kGpio]); }

void cw_set_buttons(int player, uint32_t buttons) {
  if (player >= 0 && player < CW_PLAYERS) machine::buttons.set(player, buttons);
}

void cw_set_mouse(int x, int y, uint32_t buttons) { machine::devkit.set_mouse(x, y, buttons); }

void cw_move_mouse(int right, int down, int wheel) {
  if (!machine::pause_menu.is_open()) machine::devkit.move_mouse(right, down, wheel);
}

void cw_set_key(int scancode, int down) { machine::devkit.set_key(scancode, down != 0); }

void cw_type(const char* text) {
  if (!machine::pause_menu.is_open()) machine::devkit.type(text);
}

void cw_paste(const char* text) { machine::devkit.clipboard.assign_as_p8scii(text); }

void cw_drop(int channel, const void* bytes, size_t size) {
  if (channel != CW_DROP_FILE && channel != CW_DROP_IMAGE) return;
  machine::ByteQueue& queue =
      channel == CW_DROP_FILE ? machine::devkit.dropped_file : machine::devkit.dropped_image;
  queue.clear();
  queue.append({static_cast<const char*>(bytes), size});
}

void cw_set_date(int64_t unix_seconds, int32_t utc_offset_seconds) {
  machine::session.unix_time_in_ticks = unix_seconds * CW_TICK_RATE;
  machine::session.utc_offset_seconds = utc_offset_seconds;
}

const char* cw_title() { return machine::bundle.identity.title.data(); }

const uint8_t* cw_label() {
  const std::span<const uint8_t> label = machine::bundle.carts.front().label;
  return label.size() == CW_SCREEN_PIXELS ? label.data() : nullptr;
}
