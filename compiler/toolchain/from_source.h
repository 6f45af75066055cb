// Programs whose runtime was not built with the tool. It is compiled from its sources on first use,
// and is in the cache from then on.
#pragma once

#include <string>

#include "compiler/toolchain/recipe.h"

namespace cw::toolchain {

struct SourceCompiler {
  CacheKey identity;  // Stands for all that the two functions add to their arguments.
  Compiler compile;
  std::function<std::string(const Arguments& arguments)> link;
  // The folder with zlib, libpng and giflib, unless the two functions already find those.
  Path image_sources = {};
  Dialect dialect = Dialect::kClang;
};

enum class Host : uint8_t { kPlayer, kProfiler, kLibretro };

// `extra`, unless empty, is one more file to link.
std::string build_from_source(const Job& job, Host host, const SourceCompiler& compiler,
                              const Arguments& link_flags, std::string_view extra = {});

}  // namespace cw::toolchain
