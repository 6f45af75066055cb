// The real date, for hosts that run in real time.
#pragma once

#include <cstdint>

namespace cw::host {

void set_date_from_wall_clock();
uint32_t seed_from_wall_clock();

}  // namespace cw::host
