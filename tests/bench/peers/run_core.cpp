// Plays a cart in a libretro core, with no window and no waiting, to time an emulator.
//
//   run_core CORE CART TICKS INPUT_FILE RESULT_FILE
//
// The result is the seconds that the ticks took, so loading is not counted against the core. It
// goes to a file because a cart may print anything.
#include <dlfcn.h>
#include <libretro-common/libretro.h>

#include <chrono>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <iterator>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>

#define CORE_FUNCTION(core, name) reinterpret_cast<decltype(&name)>(find_function(core, #name))

namespace {

std::string held_buttons;

void* find_function(void* core, const char* name) {
  void* function = dlsym(core, name);
  if (function == nullptr) throw std::runtime_error(dlerror());
  return function;
}

std::string read_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  return {std::istreambuf_iterator<char>(file), {}};
}

// The first player's buttons, by the tick at which they change.
std::map<int, std::string> read_input(const std::string& path) {
  std::map<int, std::string> changes;
  std::istringstream lines(read_file(path));
  for (std::string line; std::getline(lines, line);) {
    int tick = 0;
    std::string buttons;
    if (std::istringstream(line) >> tick >> buttons) changes[tick] = buttons;
  }
  return changes;
}

int16_t input_state(unsigned port, unsigned device, unsigned /*index*/, unsigned button) {
  static const std::map<unsigned, char> kLetters = {
      {RETRO_DEVICE_ID_JOYPAD_LEFT, 'l'}, {RETRO_DEVICE_ID_JOYPAD_RIGHT, 'r'},
      {RETRO_DEVICE_ID_JOYPAD_UP, 'u'},   {RETRO_DEVICE_ID_JOYPAD_DOWN, 'd'},
      {RETRO_DEVICE_ID_JOYPAD_B, 'o'},    {RETRO_DEVICE_ID_JOYPAD_A, 'x'}};
  if (port != 0 || device != RETRO_DEVICE_JOYPAD || !kLetters.contains(button)) return 0;
  return held_buttons.find(kLetters.at(button)) == std::string::npos ? 0 : 1;
}

void ignore_message(retro_log_level /*level*/, const char* /*format*/, ...) {}

bool answer_core(unsigned request, void* data) {
  if (request == RETRO_ENVIRONMENT_GET_LOG_INTERFACE) {
    static_cast<retro_log_callback*>(data)->log = ignore_message;
    return true;
  }
  if (request == RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY ||
      request == RETRO_ENVIRONMENT_GET_SYSTEM_DIRECTORY) {
    *static_cast<const char**>(data) = ".";
    return true;
  }
  return request == RETRO_ENVIRONMENT_SET_PIXEL_FORMAT;
}

void* start_core(const char* path) {
  void* core = dlopen(path, RTLD_NOW);
  if (core == nullptr) throw std::runtime_error(dlerror());
  CORE_FUNCTION(core, retro_set_environment)(answer_core);
  CORE_FUNCTION(core, retro_set_video_refresh)([](const void*, unsigned, unsigned, size_t) {});
  CORE_FUNCTION(core, retro_set_audio_sample)([](int16_t, int16_t) {});
  CORE_FUNCTION(core,
                retro_set_audio_sample_batch)([](const int16_t*, size_t size) { return size; });
  CORE_FUNCTION(core, retro_set_input_poll)([] {});
  CORE_FUNCTION(core, retro_set_input_state)(input_state);
  CORE_FUNCTION(core, retro_init)();
  return core;
}

double seconds_to_play(void* core, const char* cart, int ticks, const char* input_file) {
  const std::map<int, std::string> changes = read_input(input_file);
  const std::string bytes = read_file(cart);
  const retro_game_info game = {cart, bytes.data(), bytes.size(), nullptr};
  if (!CORE_FUNCTION(core, retro_load_game)(&game))
    throw std::runtime_error("the core refused the cart");

  const auto run_tick = CORE_FUNCTION(core, retro_run);
  const auto start = std::chrono::steady_clock::now();
  for (int tick = 0; tick < ticks; ++tick) {
    if (changes.contains(tick)) held_buttons = changes.at(tick);
    run_tick();
  }
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc != 6)
      throw std::runtime_error("usage: run_core CORE CART TICKS INPUT_FILE RESULT_FILE");
    const double seconds =
        seconds_to_play(start_core(argv[1]), argv[2], std::stoi(argv[3]), argv[4]);
    std::ofstream(argv[5]) << seconds << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
