#include "compiler/toolchain/llvm/cross.h"

#include "compiler/toolchain/config.h"
#include "compiler/toolchain/llvm/clang.h"
#include "compiler/toolchain/outside_compiler.h"

namespace cw::toolchain {
namespace {

// Where scripts/install-packages unpacks them.
constexpr const char* kImageSourceFolder = "/usr/local/src/cartwright";

}  // namespace

SourceCompiler built_in_compiler(const std::string& triple, const Arguments& flags) {
  const Arguments machine = {"--target=" + triple};
  const Arguments link_flags = machine + split_list("-static-libstdc++;-static-libgcc");
  return {
      .identity = compilation_key("", machine + flags),
      .compile = [=](const Arguments& source) { return compile(machine + flags + source); },
      .link = [=](const Arguments& inputs) { return link(link_flags + inputs); },
      .image_sources = kImageSourceFolder,
  };
}

SourceCompiler zig_compiler(const Arguments& machine) {
  const OutsideCompiler zig = {"Zig",
                               Arguments{find_program("zig").value_or("zig"), "c++"} + machine};
  const Arguments compile_flags = split_list("-fPIC;-fvisibility=hidden;-D_FILE_OFFSET_BITS=64");
  return zig.with(split_list(kZigCompileFlags) + compile_flags, split_list(kZigLinkFlags),
                  kImageSourceFolder);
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
  const Path folder = kImageSourceFolder;
  require_toolchain(target, {folder / "zlib", folder / "libpng/pnglibconf.h", folder / "giflib"});
}

}  // namespace cw::toolchain
