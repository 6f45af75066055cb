// The few SDL functions that the player calls, made from the frameworks that every Mac has, so that
// a game needs nothing installed.
//
// It is built with no Apple SDK. The frameworks are loaded by path, and Objective-C's methods are
// called by name. There is one window, and everything but the sound runs on the main thread.
#pragma once

#include "runtime/host/desktop/window/sdl.h"

namespace cw::host::cocoa {

// Throws Fault if a framework is missing.
void stand_in_for_sdl(SdlFunctions& functions);

}  // namespace cw::host::cocoa
