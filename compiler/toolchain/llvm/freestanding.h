// The cart and the runtime as objects that need no operating system or C++ library.
//
// The runtime uses only the standard library's inline parts, so one portable set of headers, that
// of Debian's bare-metal toolchain, serves every such target. No vendor's SDK is needed.
#pragma once

#include <string_view>

#include "compiler/toolchain/llvm/clang.h"
#include "compiler/toolchain/recipe.h"

namespace cw::toolchain {

// The flags that find those headers. Throws, with `target`'s name, if they are missing.
Arguments portable_headers(std::string_view target);

// The one subfolder of `folder`, which is named after a version.
Path versioned_folder(const Path& folder);

// `machine` has the target's triple and headers. Returns the objects' paths in `scratch`.
Arguments compile_library(const Job& job, const Arguments& machine, const ScratchFolder& scratch);

// Stands for all that `compile_library` reads.
CacheKey library_key(const Job& job, const Arguments& machine);

}  // namespace cw::toolchain
