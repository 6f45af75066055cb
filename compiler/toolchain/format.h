#pragma once

#include <string>

namespace cw::toolchain {

// Lays out generated C++ for people to read.
std::string format(const std::string& source);

}  // namespace cw::toolchain
