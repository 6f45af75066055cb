// Programs for other machines. Only a system's own headers and libraries need installing: the
// runtime and the image libraries are compiled on first use, and are in the cache from then on.
#pragma once

#include <string>

#include "compiler/toolchain/recipe.h"

namespace cw::toolchain {

struct CrossCompiler {
  CacheKey identity;  // Stands for all that the two functions add to their arguments.
  Compiler compile;
  std::function<std::string(const Arguments& arguments)> link;
};

// Clang and LLD in this process, with `flags` for every source.
CrossCompiler built_in_compiler(const std::string& triple, const Arguments& flags);

// Zig brings libc++, and the headers and link stubs of macOS and of each version of glibc.
CrossCompiler zig_compiler(const Arguments& machine);
bool has_zig();

// Throw cart::CallError, which says how to install what `target` lacks.
void require_zig(std::string_view target);
void require_image_libraries(std::string_view target);

// `extra`, unless empty, is one more file to link.
std::string cross_build_player(const Job& job, const CrossCompiler& compiler,
                               const Arguments& link_flags, std::string_view extra = {});
std::string cross_build_core(const Job& job, const CrossCompiler& compiler);

}  // namespace cw::toolchain
