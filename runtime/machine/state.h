// All the machine's mutable state besides its RAM.
//
// It is one plain value at a fixed address, so starting afresh cannot miss a field, and a snapshot
// is a copy of it, of `ram` and of the memory that its buffers have taken. No other file under
// runtime/machine may keep anything from one call to the next.
#pragma once

#include <cstdint>
#include <type_traits>

#include "runtime/machine/audio/chip.h"
#include "runtime/machine/buffer.h"
#include "runtime/machine/registers.h"
#include "runtime/machine/system/buttons.h"
#include "runtime/machine/system/cart_data.h"
#include "runtime/machine/system/cart_shelf.h"
#include "runtime/machine/system/clock.h"
#include "runtime/machine/system/devkit.h"
#include "runtime/machine/system/pause_menu.h"
#include "runtime/machine/system/save_store.h"
#include "runtime/machine/system/session.h"

namespace cw::machine {

struct State {
  FrameClock frame_clock;
  Buttons buttons;
  Devkit devkit;
  PauseMenu pause_menu;
  Session session;
  CartShelf cart_shelf;
  CartData cart_data;
  SaveStore save_store;
  audio::Chip sound;
  int32_t tline_precision = kDefaultTlinePrecision;

  Buffer scratch;
  BufferBlock* buffer_blocks = nullptr;
  // Set when a buffer cannot grow. Clear it before the work that you want to check.
  bool ran_short = false;
};

static_assert(std::is_trivially_copyable_v<State>);

CW_NEARBY extern constinit State state;

inline FrameClock& frame_clock = state.frame_clock;
inline Buttons& buttons = state.buttons;
inline Devkit& devkit = state.devkit;
inline PauseMenu& pause_menu = state.pause_menu;
inline Session& session = state.session;
inline CartShelf& cart_shelf = state.cart_shelf;
inline CartData& cart_data = state.cart_data;
inline SaveStore& save_store = state.save_store;

// Puts the RAM and the state as they are when the power comes on, and frees the buffers.
void reset_state();

}  // namespace cw::machine
