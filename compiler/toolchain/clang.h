// Clang and LLD, run inside this process. Arguments are those of `clang++`, and a failure is a
// cart::CallError that carries their messages.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cw::toolchain {

using Arguments = std::vector<std::string>;

// A file that exists only for one compilation.
struct VirtualFile {
  std::string path;  // Absolute.
  std::string_view text;
};

std::string_view clang_version();

// Returns the object file for the one source that `arguments` name or, with `-x c++-header`, the
// precompiled header. May run on several threads.
std::string compile(const Arguments& arguments, const std::vector<VirtualFile>& files = {});

// Returns the executable or shared library.
std::string link(const Arguments& arguments);

}  // namespace cw::toolchain
