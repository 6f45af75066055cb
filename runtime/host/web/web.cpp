// The C API as the page's script uses it. `Module.host` is that script's side of the callbacks.
//
// A fiber switch unwinds to JavaScript and back, which loses an export's return value. So the
// exports that run the cart return nothing, and leave their results for others to fetch.

#include <emscripten.h>

#include <string>

#include "runtime/host/cartwright.h"
#include "runtime/host/replay/hash_log.h"
#include "runtime/host/replay/input_script.h"

// clang-format off
EM_JS(void, host_print, (const char* bytes, size_t size), {
  Module["host"]["print"](bytes, size);
});
EM_JS(void, host_report, (int is_error, const char* message), {
  Module["host"]["report"](is_error, message);
});
EM_JS(int, host_read_file, (const char* path), {
  return Module["host"]["readFile"](path);
});
EM_JS(int, host_write_file, (const char* path, const void* bytes, size_t size, int append), {
  return Module["host"]["writeFile"](path, bytes, size, append);
});
EM_JS(void, host_command, (const char* name, const char* argument), {
  Module["host"]["command"](name, argument);
});
// clang-format on

namespace {

// Text and files cross over in here, both ways.
std::string mailbox;
std::string site;
uint32_t last_flags = 0;

cw_config make_config() {
  cw_config config = {};
  config.size = sizeof config;
  config.parameter = mailbox.c_str();
  config.print = [](void*, const char* bytes, size_t size) { host_print(bytes, size); };
  config.report = [](void*, int severity, const char* message) {
    host_report(severity == CW_ERROR ? 1 : 0, message);
  };
  return config;
}

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE char* web_resize_mailbox(size_t size) {
  mailbox.resize(size);
  return mailbox.data();
}

EMSCRIPTEN_KEEPALIVE const char* web_mailbox() { return mailbox.c_str(); }

EMSCRIPTEN_KEEPALIVE void web_set_site() { site = mailbox; }

// The mailbox holds the parameter string.
EMSCRIPTEN_KEEPALIVE void web_start(uint32_t seed) {
  cw_config config = make_config();
  config.seed = seed;
  config.site = site.c_str();
  config.read_file = [](void*, const char* path, const void** bytes, size_t* size) {
    const int outcome = host_read_file(path);
    *bytes = mailbox.data();
    *size = mailbox.size();
    return outcome;
  };
  config.write_file = [](void*, const char* path, const void* bytes, size_t size, int append) {
    return host_write_file(path, bytes, size, append);
  };
  config.command = [](void*, const char* name, const char* argument) {
    host_command(name, argument);
  };
  cw_start(&config);
}

EMSCRIPTEN_KEEPALIVE void web_tick() { last_flags = cw_tick(); }
EMSCRIPTEN_KEEPALIVE uint32_t web_flags() { return last_flags; }
EMSCRIPTEN_KEEPALIVE void web_flush_saves() { cw_flush_saves(); }
EMSCRIPTEN_KEEPALIVE void web_reset() { cw_reset(); }
EMSCRIPTEN_KEEPALIVE void web_close_menu() { cw_close_menu(); }
EMSCRIPTEN_KEEPALIVE void web_set_muted(int muted) { cw_set_muted(muted); }
EMSCRIPTEN_KEEPALIVE uint8_t* web_gpio() { return cw_gpio(); }

EMSCRIPTEN_KEEPALIVE const uint8_t* web_label() { return cw_label(); }
EMSCRIPTEN_KEEPALIVE uint32_t web_colour_to_rgb(uint8_t colour) { return cw_colour_to_rgb(colour); }

EMSCRIPTEN_KEEPALIVE const uint8_t* web_read_colours() {
  static uint8_t colours[CW_SCREEN_PIXELS];
  cw_read_colours(colours);
  return colours;
}

// The count, and then the samples.
EMSCRIPTEN_KEEPALIVE const int16_t* web_read_samples() {
  static int16_t block[1 + CW_MAX_TICK_SAMPLES];
  block[0] = static_cast<int16_t>(cw_read_samples(block + 1));
  return block;
}

EMSCRIPTEN_KEEPALIVE void web_set_buttons(int player, uint32_t buttons) {
  cw_set_buttons(player, buttons);
}

EMSCRIPTEN_KEEPALIVE void web_set_mouse(int x, int y, uint32_t buttons) {
  cw_set_mouse(x, y, buttons);
}

EMSCRIPTEN_KEEPALIVE void web_move_mouse(int right, int down, int wheel) {
  cw_move_mouse(right, down, wheel);
}

EMSCRIPTEN_KEEPALIVE void web_set_key(int scancode, int down) { cw_set_key(scancode, down); }
EMSCRIPTEN_KEEPALIVE void web_type() { cw_type(mailbox.c_str()); }
EMSCRIPTEN_KEEPALIVE void web_paste() { cw_paste(mailbox.c_str()); }
EMSCRIPTEN_KEEPALIVE void web_drop(int channel) {
  cw_drop(channel, mailbox.data(), mailbox.size());
}

EMSCRIPTEN_KEEPALIVE void web_set_date(double unix_seconds, int utc_offset_seconds) {
  cw_set_date(static_cast<int64_t>(unix_seconds), utc_offset_seconds);
}

// As `--headless --ticks TICKS --input MAILBOX --hashes MAILBOX`. A fault in the input is reported
// as an error.
EMSCRIPTEN_KEEPALIVE void web_replay(int ticks) {
  cw::host::InputScript script;
  const std::string fault = script.parse(mailbox);
  mailbox.clear();
  if (!fault.empty()) {
    host_report(1, ("input:" + fault).c_str());
    return;
  }
  cw_config config = make_config();
  config.flags = CW_REPRODUCIBLE | CW_OFFER_SHUTDOWN;
  cw_start(&config);

  cw::host::HashLog log;
  std::string lines;
  uint32_t flags = 0;
  for (int tick = 0; tick < ticks && (flags & (CW_FINISHED | CW_FAILED | CW_QUIT)) == 0; ++tick) {
    for (const cw::host::InputEvent& event : script.take_events(tick)) {
      cw::host::deliver(event);
    }
    for (int player = 0; player < CW_PLAYERS; ++player) {
      cw_set_buttons(player, script.buttons_at(tick)[player]);
    }
    flags = cw_tick();
    int16_t samples[CW_MAX_TICK_SAMPLES];
    log.add_samples({samples, cw_read_samples(samples)});
    if ((flags & CW_NEW_PICTURE) == 0) continue;
    static uint8_t colours[CW_SCREEN_PIXELS];
    cw_read_colours(colours);
    lines += log.line_for(colours);
  }
  mailbox = lines;
}

}  // extern "C"
