// What the files of this folder share. Each `provide_` function fills in its part of the table.
#pragma once

#include <deque>

#include "runtime/host/desktop/window/cocoa/objective_c.h"
#include "runtime/host/desktop/window/sdl.h"

namespace cw::host::cocoa {

struct Shared {
  Object application = nullptr;
  Object delegate = nullptr;  // Of the application and of the window.
  Object window = nullptr;
  std::deque<SDL_Event> events;  // Not yet read by the player.
};

inline Shared shared;

// Queues an event, for the caller to fill in.
inline SDL_Event& new_event(uint32_t type) {
  SDL_Event& event = shared.events.emplace_back(SDL_Event{});
  event.type = type;
  return event;
}

// For a function that has no work on a Mac.
template <typename Result, typename... Arguments>
void do_nothing(Result (*&function)(Arguments...)) {
  function = [](Arguments...) { return Result(); };
}

void provide_screen(SdlFunctions& functions);
Size content_size();

void provide_keyboard(SdlFunctions& functions);
// True if it was a key's event, which AppKit would answer with a beep.
bool take_key_event(Object event);
void release_all_keys();

void provide_mouse(SdlFunctions& functions);
void note_mouse_event(Object event);

void provide_sound(SdlFunctions& functions);

void provide_gamepads(SdlFunctions& functions);
void poll_gamepads();

}  // namespace cw::host::cocoa
