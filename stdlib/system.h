// Frames, time, the pause menu, and communication with the host.
#pragma once

#include <cstdint>

#include "runtime/machine/state.h"
#include "stdlib/builtin.h"

namespace cw::lib {

// Shows the screen and waits for the next frame. Menu callbacks run here and nowhere else.
void flip();
void holdframe();
inline Fixed time() { return machine::frame_clock.time(); }
void menuitem(Value index, Value label, Value callback);

void set_fps(int32_t rate);
void set_main_loop_exists(int32_t kind);
// True if the frame needs another update after this one.
bool start_update(bool sixty_a_second);

Value stat(int32_t index, int32_t argument);

void extcmd(Value name, Value argument);
Fixed serial(int32_t channel, int32_t address, Value length);
void printh(Optional text, Value file, bool overwrite);
// Its arguments are those of `print`.
void stop(Optional message, Optional x, Optional y, Optional colour);
void reset();

inline void do_nothing() {}

}  // namespace cw::lib
