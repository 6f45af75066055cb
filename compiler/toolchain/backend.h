// What each of llvm/ and plain/ supplies, besides the targets. A tool is built with one of them.
#pragma once

#include <string>
#include <string_view>

#include "compiler/toolchain/system.h"

namespace cw::toolchain {

inline constexpr size_t kContentHashSize = 32;

// That many hexadecimal digits.
std::string content_hash(std::string_view bytes);

// That of the compiler inside the tool, or nothing.
std::string_view built_in_compiler_version();

// Has a program from build_desktop() take this process's place. `words` begins with its name.
[[noreturn]] void play(std::string_view program, const Arguments& words);

// The same for firmware, under QEMU. `options` are the player's.
[[noreturn]] void play_firmware(std::string_view firmware, const Arguments& options);

}  // namespace cw::toolchain
