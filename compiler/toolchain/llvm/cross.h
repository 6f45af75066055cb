// Compilers for other machines. Only a system's own headers and libraries need installing.
#pragma once

#include <string>

#include "compiler/toolchain/from_source.h"

namespace cw::toolchain {

// Clang and LLD in this process, with `flags` for every source.
SourceCompiler built_in_compiler(const std::string& triple, const Arguments& flags);

// Zig brings libc++, and the headers and link stubs of macOS and of each version of glibc.
SourceCompiler zig_compiler(const Arguments& machine);
bool has_zig();

// Both throw MissingToolchain.
void require_zig(std::string_view target);
void require_image_libraries(std::string_view target);

}  // namespace cw::toolchain
