#pragma once

#include <string>

#include "compiler/toolchain/target.h"

namespace cw::toolchain {

// A .res file for the linker, with the manifest, and the version and icon of a release.
std::string windows_resources(const Job& job);

}  // namespace cw::toolchain
