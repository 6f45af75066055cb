// Starting and stopping sounds.
#pragma once

#include "stdlib/builtin.h"

namespace cw::lib {

int32_t sfx(int32_t n, Value channel, int32_t offset, int32_t length);
void music(int32_t pattern, int32_t fade_ms, int32_t reserved_channels);

}  // namespace cw::lib
