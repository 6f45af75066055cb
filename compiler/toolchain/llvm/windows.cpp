// One .exe, with SDL inside it, so that it also runs from within a zip.
#include "compiler/toolchain/config.h"
#include "compiler/toolchain/llvm/cross.h"
#include "compiler/toolchain/llvm/windows_resources.h"

namespace cw::toolchain {
namespace {

constexpr const char* kMinGw = "/usr/bin/x86_64-w64-mingw32-g++-win32";
constexpr const char* kWindowsSdl = "/usr/local/lib/x86_64-w64-mingw32/libSDL2.a";

}  // namespace

void require_windows_toolchain() {
  require_toolchain("windows", {kMinGw, kWindowsSdl});
  require_image_libraries("windows");
}

std::string build_windows(const Job& job) {
  require_windows_toolchain();
  SourceCompiler compiler = built_in_compiler("x86_64-w64-mingw32", {"-DCW_LINKED_SDL"});
  compiler.identity.add_contents(kWindowsSdl);
  // A command prompt waits only for a console program, which is what scripts want of `build`.
  const Arguments flags = {job.release != nullptr ? "-mwindows" : "-mconsole", "-static",
                           "-Wl,--gc-sections,--no-insert-timestamp", kWindowsSdl};
  return build_from_source(job, Host::kPlayer, compiler,
                           stripping(job) + flags + split_list(kWindowsSdlLibraries),
                           windows_resources(job));
}

}  // namespace cw::toolchain
