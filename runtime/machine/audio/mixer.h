// Adds the channels in pairs, with a soft knee at each sum in place of a hard clip.
#pragma once

#include <array>

#include "runtime/machine/audio/audio.h"
#include "runtime/machine/audio/oscillator.h"

namespace cw::machine::audio {

// A silent channel is null. Returns false, leaving `out` alone, when they all are.
// `out` must not be one of them.
bool mix(const std::array<const Block*, kChannelCount>& channels, Block& out);

}  // namespace cw::machine::audio
