// Clang and LLD, as libraries. Arguments are those of `clang++`, and a failure is a cart::CallError
// that carries their messages.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/toolchain/system.h"

namespace cw::toolchain {

// Where a cart's source seems to be while Clang reads it from memory.
inline constexpr const char* kCartPath = "/cartwright/cart.cpp";

// A file that exists only for one compilation.
struct VirtualFile {
  std::string path;  // Absolute.
  std::string_view text;
};

// Whether a compilation can read any file but its virtual ones.
enum class Disk { kVisible, kHidden };

// Returns the object file for the one source that `arguments` name. May run on several threads.
std::string compile(const Arguments& arguments, const std::vector<VirtualFile>& files = {},
                    Disk disk = Disk::kVisible);

// Returns the executable or shared library. It forks, so no other thread may be compiling.
std::string link(const Arguments& arguments);

// The same, with the arguments of `ld.lld` and nothing added to them.
std::string link_bare(const Arguments& arguments);

}  // namespace cw::toolchain
