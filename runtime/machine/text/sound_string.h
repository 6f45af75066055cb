// The `\a` control code: a tune spelled in text, written into an sfx and played.
#pragma once

#include "runtime/machine/text/reader.h"

namespace cw::machine::text {

// Reads from just after the `\a` up to a space, which it swallows, a control code or the 32nd note.
void play_sound_string(Reader& reader);

}  // namespace cw::machine::text
