// A compiler that is a program of its own, and takes the arguments of `c++`.
#pragma once

#include <string>
#include <string_view>

#include "compiler/toolchain/from_source.h"

namespace cw::toolchain {

// Left to itself, Zig adds debug information, and at -O0 a sanitizer.
inline constexpr const char* kZigCompileFlags = "-g0;-fno-sanitize=undefined";
// It builds libc++ again for each level of optimisation that it is asked to link at.
inline constexpr const char* kZigLinkFlags = "-Os;-w";

struct OutsideCompiler {
  std::string name;   // For messages.
  Arguments command;  // Its path, and the words that come before any others.
  Variables variables = {};

  // Returns the file that it makes, whose name is `output`. Throws cart::CallError with the
  // compiler's messages. May run on several threads.
  std::string make(const Arguments& arguments, std::string_view output) const;

  // Stands for the command, and changes when the program is replaced.
  CacheKey identity() const;

  SourceCompiler with(const Arguments& compile_flags, const Arguments& link_flags,
                      const Path& image_sources) const;
};

}  // namespace cw::toolchain
