/* A board whose display, speaker, buttons and flash are at the other end of QEMU's standard input
 * and output, in the player that `cartwright run --target cortex-m` starts. Without that player it
 * prints what the cart prints, and runs until the cart ends. */
#include "../board.h"

#include <string.h>

#include "chip.h"
#include "remote/messages.h"

enum { kOpen = 0x01, kWrite = 0x05, kRead = 0x06, kCommandLine = 0x15, kExit = 0x20 };
enum { kInputMode = 0, kOutputMode = 4, kErrorMode = 8 };
enum { kApplicationExit = 0x20026, kCartFailed = 1, kPlayerGone = 2 };

static uintptr_t input, output, errors;
static bool has_player, is_profiled;
static uint8_t buttons[CW_PLAYERS];

_Noreturn void power_off(int code) {
  for (;;) {
    semihost(kExit, (uintptr_t[]){kApplicationExit, code});
  }
}

static uintptr_t open_console(uintptr_t mode) {
  return semihost(kOpen, (uintptr_t[]){(uintptr_t)":tt", mode, 3});
}

/* Both operations return how much they have left undone. */
static void transfer(uintptr_t operation, uintptr_t file, const void* bytes, size_t size) {
  const uintptr_t end = (uintptr_t)bytes + size;
  while (size > 0) {
    const size_t left = semihost(operation, (uintptr_t[]){file, end - size, size});
    if (left >= size) power_off(kPlayerGone);
    size = left;
  }
}

static void send(uint32_t kind, int32_t number, const void* bytes, size_t size) {
  if (!has_player) return;
  const cw_remote_header header = {kind, number, size};
  transfer(kWrite, output, &header, sizeof header);
  transfer(kWrite, output, bytes, size);
}

static void send_text(uint32_t kind, int32_t number, const char* text) {
  send(kind, number, text, strlen(text));
}

static cw_remote_header receive(void* bytes) {
  cw_remote_header header = {0};
  transfer(kRead, input, &header, sizeof header);
  transfer(kRead, input, bytes, header.size);
  return header;
}

static void print(void* user, const char* bytes, size_t size) {
  send(CW_REMOTE_PRINT, 0, bytes, size);
  if (!has_player) transfer(kWrite, output, bytes, size);
}

static void report(void* user, int severity, const char* message) {
  send_text(CW_REMOTE_REPORT, severity, message);
  if (has_player) return;
  transfer(kWrite, errors, message, strlen(message));
  transfer(kWrite, errors, "\n", 1);
}

static size_t read_input(void* user, uint8_t* bytes, size_t capacity) {
  send(CW_REMOTE_READ_INPUT, (int32_t)capacity, NULL, 0);
  return receive(bytes).size;
}

static int read_file(void* user, const char* path, const void** bytes, size_t* size) {
  send_text(CW_REMOTE_READ_FILE, 0, path);
  const cw_remote_header answer = receive(save_area());
  *bytes = save_area();
  *size = answer.size;
  return answer.number;
}

static int write_file(void* user, const char* path, const void* bytes, size_t size, int append) {
  send_text(CW_REMOTE_NAME, 0, path);
  send(CW_REMOTE_WRITE_FILE, append, bytes, size);
  return receive(NULL).number;
}

static void command(void* user, const char* name, const char* argument) {
  send_text(CW_REMOTE_NAME, 0, name);
  send_text(CW_REMOTE_COMMAND, 0, argument);
}

static bool is_player_there(void) {
  char* const line = (char*)save_area();
  if (semihost(kCommandLine, (uintptr_t[]){(uintptr_t)line, CW_REMOTE_CAPACITY}) != 0) return false;
  const size_t size = strlen(line);
  const size_t flag_size = strlen(CW_REMOTE_FLAG);
  return size >= flag_size && memcmp(line + size - flag_size, CW_REMOTE_FLAG, flag_size) == 0;
}

static void take_players_settings(cw_config* config) {
  cw_remote_start start = {0};
  transfer(kRead, input, &start, sizeof start);
  transfer(kRead, input, save_area(), start.screen_size + start.parameter_size);
  config->flags = start.flags;
  config->seed = start.seed;
  config->memory_mib = start.memory_mib;
  config->cpu = start.cpu;
  config->screen = start.screen;
  config->screen_memory = start.screen_size == 0 ? NULL : save_area();
  config->parameter = (const char*)save_area() + start.screen_size;
  config->read_input = read_input;
  config->read_file = read_file;
  config->write_file = write_file;
  config->command = command;
  is_profiled = start.is_profiled != 0;
  if (is_profiled) start_sampling();
}

static void make_call(cw_remote_header call, const void* bytes) {
  int32_t numbers[3];
  memcpy(numbers, bytes, sizeof numbers);
  switch (call.kind) {
    case CW_REMOTE_SET_MOUSE:
      cw_set_mouse(numbers[0], numbers[1], numbers[2]);
      break;
    case CW_REMOTE_MOVE_MOUSE:
      cw_move_mouse(numbers[0], numbers[1], numbers[2]);
      break;
    case CW_REMOTE_SET_KEY:
      cw_set_key(numbers[0], numbers[1]);
      break;
    case CW_REMOTE_TYPE:
      cw_type(bytes);
      break;
    case CW_REMOTE_PASTE:
      cw_paste(bytes);
      break;
    case CW_REMOTE_DROP:
      cw_drop(call.number, bytes, call.size);
      break;
    case CW_REMOTE_RESET:
      cw_reset();
      break;
  }
}

/* Returns whether there is to be another tick. */
static bool take_input(void) {
  cw_remote_header header = receive(save_area());
  for (; header.kind != CW_REMOTE_ANSWER; header = receive(save_area())) {
    make_call(header, save_area());
  }
  memcpy(buttons, save_area(), header.size);
  return header.number != 0;
}

static void send_profile(void) {
  size_t count = 0;
  const uint32_t* addresses = take_samples(&count);
  send(CW_REMOTE_PROFILE, (int32_t)cw_arena_peak(), addresses, count * sizeof *addresses);
}

void board_start(cw_config* config) {
  input = open_console(kInputMode);
  output = open_console(kOutputMode);
  errors = open_console(kErrorMode);
  has_player = is_player_there();
  if (has_player) take_players_settings(config);
  config->arena = spare_ram(&config->arena_size);
  config->print = print;
  config->report = report;
  send_text(CW_REMOTE_TITLE, 0, cw_title());
}

bool board_wait_for_tick(uint32_t flags) {
  if (!has_player) {
    if (flags & CW_FAILED) power_off(kCartFailed);
    return (flags & (CW_FINISHED | CW_QUIT)) == 0;
  }
  send(CW_REMOTE_COST, (int32_t)instructions_run(), NULL, 0);
  if (is_profiled) send_profile();
  send(CW_REMOTE_TICK_DONE, (int32_t)flags, NULL, 0);
  return take_input();
}

uint32_t board_buttons(int player) { return buttons[player]; }

void board_show_row(int y, const uint8_t* colours) {
  send(CW_REMOTE_ROW, y, colours, CW_SCREEN_SIDE);
}

void board_play(const int16_t* samples, size_t count) {
  send(CW_REMOTE_SAMPLES, 0, samples, count * sizeof *samples);
}
