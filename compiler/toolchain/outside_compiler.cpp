#include "compiler/toolchain/outside_compiler.h"

#include "compiler/cart/error.h"
#include "compiler/toolchain/config.h"

namespace cw::toolchain {

std::string OutsideCompiler::make(const Arguments& arguments, std::string_view output) const {
  const ScratchFolder scratch;
  Launch launch = {.command = command + Arguments{"-o", scratch.file(output)} + arguments,
                   .output = Sink::kLog,
                   .errors = Sink::kLog,
                   .log = scratch.file("log"),
                   .variables = variables};
  // Zig would otherwise keep a copy of every cart that it has compiled.
  launch.variables["ZIG_LOCAL_CACHE_DIR"] = scratch.file("zig");
  if (run_program(launch) != 0) throw cart::CallError(name + " failed:\n" + read_file(launch.log));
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

SourceCompiler OutsideCompiler::with(const Arguments& compile_flags, const Arguments& link_flags,
                                     const Path& image_sources) const {
  return {
      .identity = identity().add_each(compile_flags).add_each(link_flags),
      .compile =
          [=, *this](const Arguments& source) {
            return make(compile_flags + source + Arguments{"-c"}, "out.o");
          },
      .link =
          [=, *this](const Arguments& inputs) {
            return make(inputs + link_flags, std::string("game") + kProgramSuffix);
          },
      .image_sources = image_sources,
  };
}

}  // namespace cw::toolchain
