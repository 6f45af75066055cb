#include "compiler/toolchain/outside_compiler.h"

#include "compiler/cart/error.h"
#include "compiler/toolchain/recipe.h"

namespace cw::toolchain {

std::string OutsideCompiler::make(const Arguments& arguments, std::string_view output) const {
  const ScratchFolder scratch;
  Variables environment = variables;
  // Zig would otherwise keep a copy of every cart that it has compiled.
  environment["ZIG_LOCAL_CACHE_DIR"] = scratch.file("zig");
  const Path log = scratch.file("log");
  if (!run_program(command + Arguments{"-o", scratch.file(output)} + arguments, environment, log)) {
    throw cart::CallError(name + " failed:\n" + read_file(log));
  }
  return read_file(scratch.file(output));
}

// Asking a compiler for its version would take longer than a whole build from the cache.
CacheKey OutsideCompiler::identity() const {
  const Path program = std::filesystem::canonical(command.front());
  const auto changed = static_cast<int64_t>(last_write_time(program).time_since_epoch().count());
  return CacheKey()
      .add_each(command)
      .add(program.string())
      .add(std::to_string(file_size(program)))
      .add(std::to_string(changed));
}

}  // namespace cw::toolchain
