// A libretro core with the cart inside. It takes no content.

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/host/cartwright.h"
#include "runtime/host/files/data_folder.h"
#include "runtime/host/files/wall_clock.h"
#include "runtime/host/libretro/controls.h"
#include "runtime/host/libretro/frontend.h"
#include "runtime/machine/bundle.h"

namespace {

using cw::host::frontend;

constexpr const char* kCpuOption = "cartwright_cpu";
constexpr const char* kClockOption = "cartwright_clock";
constexpr unsigned kMessageFrames = 10 * CW_TICK_RATE;
// A frontend sizes its rewind buffer once, before the cart has made anything. This is ample for a
// cart that keeps within the console's 2 MiB.
constexpr size_t kLeastStateSize = size_t{8} << 20;

std::optional<cw::host::DataFolder> data_folder;
uint32_t last_flags = 0;
bool follows_wall_clock = false;
bool state_size_may_grow = false;
uint32_t pixels[CW_SCREEN_PIXELS];

// "" from a frontend that has no options.
std::string_view option(const char* key) {
  retro_variable variable = {key, nullptr};
  const bool known = frontend.environment(RETRO_ENVIRONMENT_GET_VARIABLE, &variable);
  return known && variable.value != nullptr ? variable.value : "";
}

void report(void* /*user*/, int severity, const char* message) {
  retro_log_callback logger = {};
  if (frontend.environment(RETRO_ENVIRONMENT_GET_LOG_INTERFACE, &logger) && logger.log != nullptr) {
    logger.log(severity == CW_ERROR ? RETRO_LOG_ERROR : RETRO_LOG_WARN, "%s\n", message);
  } else {
    std::fprintf(stderr, "%s\n", message);
  }
  const std::string_view text = message;
  const std::string first_line(text.substr(0, text.find('\n')));
  retro_message shown = {first_line.c_str(), kMessageFrames};
  frontend.environment(RETRO_ENVIRONMENT_SET_MESSAGE, &shown);
}

// Saves from before a game was packaged are in the shared folder. And RetroArch may give each core
// a folder named after it, where a core once took its name from the cart's opening comment.
cw::host::DataFolder data_folder_in(const std::string& given) {
  const cw::machine::Identity& game = cw::machine::bundle.identity;
  const std::string shared = given + "/cartwright";
  std::vector<std::string> older = {shared};
  if (given.ends_with("/" + std::string(game.name))) {
    const std::string parent = given.substr(0, given.size() - game.name.size());
    older.push_back(parent + std::string(game.own_title) + "/cartwright");
  }
  const std::string own = game.save_folder.empty() ? "" : "/" + std::string(game.save_folder);
  return cw::host::DataFolder(shared + own, older);
}

void connect_saves(cw_config& config) {
  const char* folder = nullptr;
  if (!frontend.environment(RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY, static_cast<void*>(&folder)) ||
      folder == nullptr || *folder == '\0') {
    return;
  }
  data_folder = data_folder_in(folder);
  config.read_file = [](void*, const char* path, const void** bytes, size_t* size) {
    return data_folder->read(path, bytes, size);
  };
  config.write_file = [](void*, const char* path, const void* bytes, size_t size, int append) {
    const int outcome = data_folder->write(path, bytes, size, append != 0);
    if (outcome != CW_FILE_OK) report(nullptr, CW_WARNING, data_folder->failure().c_str());
    return outcome;
  };
}

void start() {
  cw_config config = {};
  config.size = sizeof config;
  config.report = report;
  config.print = [](void*, const char* bytes, size_t size) { std::fwrite(bytes, 1, size, stdout); };
  if (option(kCpuOption) == "smooth") config.cpu = CW_CPU_SMOOTH;
  if (option(kCpuOption) == "console") config.cpu = CW_CPU_CONSOLE;
  follows_wall_clock = option(kClockOption) == "real";
  if (follows_wall_clock) config.seed = cw::host::seed_from_wall_clock();
  cw_stop();
  connect_saves(config);
  cw_start(&config);
  last_flags = 0;
}

void describe_states() {
  uint64_t quirks =
      RETRO_SERIALIZATION_QUIRK_SINGLE_SESSION | RETRO_SERIALIZATION_QUIRK_CORE_VARIABLE_SIZE |
      RETRO_SERIALIZATION_QUIRK_ENDIAN_DEPENDENT | RETRO_SERIALIZATION_QUIRK_PLATFORM_DEPENDENT;
  state_size_may_grow = frontend.environment(RETRO_ENVIRONMENT_SET_SERIALIZATION_QUIRKS, &quirks) &&
                        (quirks & RETRO_SERIALIZATION_QUIRK_FRONT_VARIABLE_SIZE) != 0;
}

void play_samples() {
  int16_t mono[CW_MAX_TICK_SAMPLES];
  int16_t stereo[2 * CW_MAX_TICK_SAMPLES];
  const size_t count = cw_read_samples(mono);
  for (size_t index = 0; index < count; ++index) {
    stereo[2 * index] = stereo[2 * index + 1] = mono[index];
  }
  frontend.audio(stereo, count);
}

}  // namespace

unsigned retro_api_version() { return RETRO_API_VERSION; }

void retro_set_environment(retro_environment_t environment) {
  frontend.environment = environment;
  bool needs_no_content = true;
  environment(RETRO_ENVIRONMENT_SET_SUPPORT_NO_GAME, &needs_no_content);
  static retro_variable options[] = {
      {kCpuOption, "CPU (on restart); as built|smooth|console"},
      {kClockOption, "Date and random seed (on restart); real|fixed"},
      {nullptr, nullptr},
  };
  environment(RETRO_ENVIRONMENT_SET_VARIABLES, options);
}

void retro_set_video_refresh(retro_video_refresh_t video) { frontend.video = video; }
void retro_set_audio_sample(retro_audio_sample_t /*audio*/) {}
void retro_set_audio_sample_batch(retro_audio_sample_batch_t audio) { frontend.audio = audio; }
void retro_set_input_poll(retro_input_poll_t poll) { frontend.poll_input = poll; }
void retro_set_input_state(retro_input_state_t input) { frontend.input = input; }

void retro_get_system_info(retro_system_info* info) {
  *info = {};
  info->library_name = cw::machine::bundle.identity.name.data();
  info->library_version = "Cartwright";
  info->valid_extensions = "";
}

void retro_get_system_av_info(retro_system_av_info* info) {
  info->geometry = {CW_SCREEN_SIDE, CW_SCREEN_SIDE, CW_SCREEN_SIDE, CW_SCREEN_SIDE, 1};
  info->timing = {CW_TICK_RATE, CW_SAMPLE_RATE};
}

void retro_init() {}
void retro_deinit() { cw_stop(); }

bool retro_load_game(const retro_game_info* /*game*/) {
  retro_pixel_format format = RETRO_PIXEL_FORMAT_XRGB8888;
  if (!frontend.environment(RETRO_ENVIRONMENT_SET_PIXEL_FORMAT, &format)) return false;
  cw::host::describe_controls();
  describe_states();
  start();
  return true;
}

void retro_unload_game() { cw_stop(); }
void retro_reset() { start(); }

void retro_run() {
  cw::host::read_controls((last_flags & CW_USES_MOUSE) != 0);
  if (follows_wall_clock) cw::host::set_date_from_wall_clock();
  const bool had_quit = (last_flags & CW_QUIT) != 0;
  last_flags = cw_tick();
  if ((last_flags & CW_NEW_PICTURE) != 0) cw_read_pixels(pixels);
  frontend.video(pixels, CW_SCREEN_SIDE, CW_SCREEN_SIDE, CW_SCREEN_SIDE * sizeof(uint32_t));
  play_samples();
  if ((last_flags & CW_QUIT) != 0 && !had_quit) {
    frontend.environment(RETRO_ENVIRONMENT_SHUTDOWN, nullptr);
  }
}

// A state is `last_flags`, which the next tick depends on, and then a snapshot.
size_t retro_serialize_size() {
  if (!state_size_may_grow) return kLeastStateSize;
  return std::max(kLeastStateSize, sizeof last_flags + cw_snapshot_size());
}

bool retro_serialize(void* data, size_t size) {
  if (size < sizeof last_flags) return false;
  char* const snapshot = static_cast<char*>(data) + sizeof last_flags;
  const size_t room = size - sizeof last_flags;
  if (cw_snapshot(snapshot, room) == 0) return false;
  std::memcpy(data, &last_flags, sizeof last_flags);
  // Frontends compress states, and compare each with the one before.
  const size_t used = cw_snapshot_size();
  std::memset(snapshot + used, 0, room - used);
  return true;
}

bool retro_unserialize(const void* data, size_t size) {
  if (size < sizeof last_flags) return false;
  const char* const snapshot = static_cast<const char*>(data) + sizeof last_flags;
  if (cw_restore(snapshot, size - sizeof last_flags) == 0) return false;
  std::memcpy(&last_flags, data, sizeof last_flags);
  cw_read_pixels(pixels);
  return true;
}

// The rest of the interface, which a core must export even where it has nothing to offer.
void retro_set_controller_port_device(unsigned /*port*/, unsigned /*device*/) {}
void retro_cheat_reset() {}
void retro_cheat_set(unsigned /*index*/, bool /*enabled*/, const char* /*code*/) {}
unsigned retro_get_region() { return RETRO_REGION_NTSC; }
void* retro_get_memory_data(unsigned /*id*/) { return nullptr; }
size_t retro_get_memory_size(unsigned /*id*/) { return 0; }

bool retro_load_game_special(unsigned /*type*/, const retro_game_info* /*games*/,
                             size_t /*count*/) {
  return false;
}
