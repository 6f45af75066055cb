#include "compiler/toolchain/cross.h"

#include "compiler/cart/error.h"
#include "compiler/toolchain/clang.h"
#include "compiler/toolchain/outside_compiler.h"
#include "compiler/toolchain/threads.h"

namespace cw::toolchain {
namespace {

constexpr const char* kImageLibraries = "/usr/local/src/cartwright";
constexpr const char* kImageLibrarySources =
    "zlib/adler32.c;zlib/crc32.c;zlib/deflate.c;zlib/inffast.c;zlib/inflate.c;zlib/inftrees.c;"
    "zlib/trees.c;zlib/zutil.c;"
    "libpng/png.c;libpng/pngerror.c;libpng/pngget.c;libpng/pngmem.c;libpng/pngread.c;"
    "libpng/pngrio.c;libpng/pngrtran.c;libpng/pngrutil.c;libpng/pngset.c;libpng/pngtrans.c;"
    "libpng/pngwio.c;libpng/pngwrite.c;libpng/pngwtran.c;libpng/pngwutil.c;"
    "giflib/egif_lib.c;giflib/gif_err.c;giflib/gif_hash.c;giflib/gifalloc.c;"
    "giflib/openbsd-reallocarray.c";

Path image_library(std::string_view part) { return Path(kImageLibraries) / part; }

Arguments header_folders() {
  const Path shared = resource_folder() / "include";
  Arguments flags = {"-I", source_folder(), "-I", shared, "-I", shared / "SDL2"};
  for (const char* library : {"zlib", "libpng", "giflib"}) {
    flags = flags + Arguments{"-I", image_library(library)};
  }
  return flags;
}

Arguments compile_image_libraries(const CrossCompiler& compiler, const ScratchFolder& scratch) {
  // Both libraries take TARGET_OS_MAC for the Mac OS of the 1990s.
  const Arguments flags = header_folders() + split_list(
                                                 "-x;c;-Os;-w;-ffunction-sections;-fdata-sections;"
                                                 "-UTARGET_OS_MAC;-DPNG_ARM_NEON_OPT=0");
  const Arguments sources = split_list(kImageLibrarySources);
  Arguments objects(sources.size());
  on_every_core(sources.size(), [&](size_t index) {
    const Path source = image_library(sources[index]);
    const CacheKey key = CacheKey(compiler.identity).add_each(flags).add_contents(source);
    const std::string object =
        cached(key, [&] { return compiler.compile(flags + Arguments{source}); });
    objects[index] = scratch.write(source.stem().string() + ".o", object);
  });
  return objects;
}

CacheKey cart_key(const Job& job, const CrossCompiler& compiler) {
  return compilation_key(job.source, cart_flags(job))
      .add(compiler.identity.hex())
      .add(runtime_sources_key().hex());
}

// A player and a core for one machine share these objects.
Arguments compile_game(const Job& job, const CrossCompiler& compiler,
                       const std::set<std::string>& host_folders, const ScratchFolder& scratch) {
  const Arguments headers = header_folders();
  const auto compile_source = [&](const Arguments& source) {
    return compiler.compile(headers + source);
  };
  const Arguments runtime = compile_runtime(
      host_folders, CacheKey(compiler.identity).add_each(headers), compile_source, scratch);
  const std::string cart = cached(cart_key(job, compiler), [&] {
    const Arguments source = {"-ffile-prefix-map=" + scratch.file("") + "=",
                              scratch.write("cart.cpp", job.source)};
    return compile_source(cart_flags(job) + source);
  });
  return Arguments{scratch.write("cart.o", cart)} + runtime;
}

}  // namespace

CrossCompiler built_in_compiler(const std::string& triple, const Arguments& flags) {
  const Arguments machine = {"--target=" + triple};
  const Arguments link_flags = machine + split_list("-static-libstdc++;-static-libgcc");
  return {
      .identity = compilation_key("", machine + flags),
      .compile = [=](const Arguments& source) { return compile(machine + flags + source); },
      .link = [=](const Arguments& inputs) { return link(link_flags + inputs); },
  };
}

CrossCompiler zig_compiler(const Arguments& machine) {
  const OutsideCompiler zig = {"Zig",
                               Arguments{find_program("zig").value_or("zig"), "c++"} + machine};
  // Left to itself, Zig adds debug information, and at -O0 a sanitizer.
  const Arguments compile_flags = {"-c",
                                   "-g0",
                                   "-fno-sanitize=undefined",
                                   "-fPIC",
                                   "-fvisibility=hidden",
                                   "-D_FILE_OFFSET_BITS=64"};
  // It builds libc++ for each level of optimisation that it is asked to link at.
  const Arguments link_flags = {"-Os", "-w"};
  return {
      .identity = zig.identity().add_each(compile_flags).add_each(link_flags),
      .compile = [=](const Arguments& source) { return zig.make(compile_flags + source, "out.o"); },
      .link = [=](const Arguments& inputs) { return zig.make(link_flags + inputs, "game"); },
  };
}

bool has_zig() { return find_program("zig").has_value(); }

void require_zig(std::string_view target) {
  if (!has_zig()) {
    throw MissingToolchain(target, "there is no zig on the PATH",
                           "That takes Zig from conda-forge if micromamba is installed. Otherwise, "
                           "unpack Zig 0.15 from\nhttps://ziglang.org/download and add its folder "
                           "to the PATH first.");
  }
  require_image_libraries(target);
}

void require_image_libraries(std::string_view target) {
  require_toolchain(target, {image_library("zlib"), image_library("libpng/pnglibconf.h"),
                             image_library("giflib")});
}

std::string cross_build_player(const Job& job, const CrossCompiler& compiler,
                               const Arguments& link_flags, std::string_view extra) {
  const Arguments flags = link_flags + stripping(job);
  return cached(cart_key(job, compiler).add_each(flags).add(extra), [&] {
    const ScratchFolder scratch;
    Arguments inputs =
        compile_game(job, compiler, {"common", "desktop", "files", "replay"}, scratch) +
        compile_image_libraries(compiler, scratch);
    if (!extra.empty()) inputs.push_back(scratch.write("extra.o", extra));
    return compiler.link(inputs + flags);
  });
}

std::string cross_build_core(const Job& job, const CrossCompiler& compiler) {
  const Arguments flags = split_list("-shared;-Wl,--gc-sections;-Wl,-z,defs") + stripping(job);
  return cached(cart_key(job, compiler).add_each(flags), [&] {
    const ScratchFolder scratch;
    return compiler.link(compile_game(job, compiler, {"files", "libretro"}, scratch) + flags);
  });
}

}  // namespace cw::toolchain
