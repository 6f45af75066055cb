#pragma once

#include "runtime/host/cartwright.h"

namespace cw::host {

// Puts every part of the machine in its first state, with the bundle's first cart in the slot.
void power_on(const cw_config& config);

}  // namespace cw::host
