// Targets for other machines. Only their system headers and libraries need installing: the runtime
// is compiled in process on first use, and is in the cache from then on.
#include "compiler/toolchain/config.h"
#include "compiler/toolchain/recipe.h"

namespace cw::toolchain {
namespace {

// Stands in for the SDL_config.h that describes this machine. The player only needs SDL's types.
constexpr std::string_view kPortableSdlConfig = R"(#pragma once
#include "SDL_platform.h"
#define STDC_HEADERS 1
#define HAVE_LIBC 1
#define HAVE_MATH_H 1
#define HAVE_STDINT_H 1
#define HAVE_STDIO_H 1
#define HAVE_STRING_H 1
#define SDL_cpuinfo_h_  // Its intrinsics clash with those of MinGW.
#define SDL_MAIN_HANDLED 1
)";

struct CrossTarget {
  std::string_view name;
  std::string_view triple;
  std::vector<Path> toolchain_files;
  Arguments compile_flags;
  Arguments link_flags;
};

std::string build_cross(const Job& job, const CrossTarget& target) {
  require_toolchain(target.name, target.toolchain_files);
  const std::string triple = "--target=" + std::string(target.triple);
  // CLI11, libpng and giflib have the same headers for every machine.
  const Arguments common = Arguments{triple,           "-I",         source_folder(), "-isystem",
                                     kSdlHeaderFolder, "-idirafter", "/usr/include"} +
                           target.compile_flags;
  const Arguments flags = common + cart_flags(job);
  const Arguments link_flags = Arguments{triple} + target.link_flags + program_link_flags(job);

  const CacheKey key =
      compilation_key(job.source, flags + link_flags).add(runtime_sources_key().hex());
  return cached(key, [&] {
    const std::vector<VirtualFile> sdl_config = {
        {std::string(kSdlHeaderFolder) + "/SDL_config.h", kPortableSdlConfig}};
    const auto compile_source = [&](const Arguments& source) {
      return compile(common + source, sdl_config);
    };
    const ScratchFolder scratch;
    const Arguments runtime =
        compile_runtime({"common", "desktop", "files", "replay"},
                        compilation_key(kPortableSdlConfig, common), compile_source, scratch);
    const std::string cart = compile(flags + Arguments{kCartPath}, {{kCartPath, job.source}});
    return link(Arguments{scratch.write("cart.o", cart)} + runtime + link_flags);
  });
}

}  // namespace

std::string build_linux_arm64(const Job& job) {
  const Path libraries = "/usr/local/lib/aarch64-linux-gnu";
  return build_cross(
      job,
      {.name = "linux-arm64",
       .triple = "aarch64-linux-gnu",
       .toolchain_files = {"/usr/lib/gcc-cross/aarch64-linux-gnu", libraries / "libgif.a"},
       .compile_flags = {"-fno-pic"},
       .link_flags = {"-no-pie", "-Wl,--as-needed", "-L", libraries, "-lpng16", "-lz", "-lgif"}});
}

std::string build_windows(const Job& job) {
  return build_cross(job, {.name = "windows",
                           .triple = "x86_64-w64-mingw32",
                           .toolchain_files = {"/usr/bin/x86_64-w64-mingw32-g++-win32"},
                           .compile_flags = {"-DCW_NO_PNG", "-DCW_NO_GIF"},
                           .link_flags = {"-static", "-Wl,--no-insert-timestamp"}});
}

}  // namespace cw::toolchain
