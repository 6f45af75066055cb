#pragma once

#include <string>

#include "compiler/toolchain/code_signature.h"
#include "compiler/toolchain/target.h"

namespace cw::toolchain {

inline constexpr const char* kOldestMacos = "10.15";

// One signed file for both Intel and Apple processors.
std::string build_universal_program(const Job& job, const Seal& seal);

}  // namespace cw::toolchain
