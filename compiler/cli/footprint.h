// How much of a microcontroller a cart's firmware takes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace cw::cli {

// A line for the user. Throws cart::CallError if the statics alone do not fit.
std::string check_footprint(std::string_view firmware, uint32_t ram_kib);

}  // namespace cw::cli
