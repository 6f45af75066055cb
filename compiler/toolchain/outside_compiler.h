// A compiler that is a program of its own, and takes the arguments of `c++`.
#pragma once

#include <string>
#include <string_view>

#include "compiler/toolchain/cache.h"
#include "compiler/toolchain/system.h"

namespace cw::toolchain {

struct OutsideCompiler {
  std::string name;   // For messages.
  Arguments command;  // Its path, and the words that come before any others.
  Variables variables = {};

  // Returns the file that it makes, whose name is `output`. Throws cart::CallError with the
  // compiler's messages. May run on several threads.
  std::string make(const Arguments& arguments, std::string_view output) const;

  // Stands for the command, and changes when the program is replaced.
  CacheKey identity() const;
};

}  // namespace cw::toolchain
