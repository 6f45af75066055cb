// The web target. Emscripten's libraries belong with its own Clang, so em++ does all the compiling.
#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/Program.h>

#include <cstdlib>

#include "compiler/cart/error.h"
#include "compiler/toolchain/recipe.h"

namespace cw::toolchain {
namespace {

constexpr const char* kEmscripten = "/usr/bin/em++";
constexpr const char* kEmscriptenVersion = "/usr/share/emscripten/emscripten-version.txt";

// Returns the file called `output` that em++ makes.
std::string emscripten(const Arguments& arguments, std::string_view output) {
  const ScratchFolder scratch;
  const std::string log = scratch.file("log");
  const Arguments command = Arguments{kEmscripten, "-o", scratch.file(output)} + arguments;
  const llvm::SmallVector<llvm::StringRef> words(command.begin(), command.end());
  if (llvm::sys::ExecuteAndWait(kEmscripten, words, {}, {{"", log, log}}) != 0) {
    throw cart::CallError("Emscripten failed:\n" + read_file(log));
  }
  return read_file(scratch.file(output));
}

std::string page_part(std::string_view name) {
  return read_file(source_folder() / "runtime/host/web" / name);
}

std::string html_text(std::string_view text) {
  return substitute(
      text, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}});
}

}  // namespace

std::string build_web(const Job& job) {
  require_toolchain("web", {kEmscripten, kEmscriptenVersion});
  // Where Debian keeps the modules that Emscripten's optimiser needs, whichever Node runs it.
  setenv("NODE_PATH", "/usr/share/nodejs", /*replace=*/1);

  const Arguments common = {"-c", "-msimd128", "-I", source_folder()};
  const Arguments flags = common + cart_flags(job) + Arguments{"-include", standard_headers()};
  const Arguments link_flags = {job.optimise ? "-O2" : "-O1",
                                job.debug_info ? "--profiling-funcs" : "-g0",
                                "--no-entry",
                                "-sASYNCIFY",
                                "-sALLOW_MEMORY_GROWTH",
                                "-sENVIRONMENT=web",
                                "-sFILESYSTEM=0",
                                "-sSINGLE_FILE",
                                "-sMODULARIZE",
                                "-sEXPORT_NAME=createCart"};

  const CacheKey setup = compilation_key(read_file(kEmscriptenVersion), common);
  const CacheKey key = compilation_key(job.source, flags + link_flags)
                           .add(setup.hex())
                           .add(runtime_sources_key().hex());
  const std::string script = cached(key, [&] {
    const auto compile_source = [&](const Arguments& source) {
      return emscripten(common + source, "object.o");
    };
    const ScratchFolder scratch;
    const Arguments runtime = compile_runtime({"web", "replay"}, setup, compile_source, scratch);
    const std::string cart =
        emscripten(flags + Arguments{scratch.write("cart.cpp", job.source)}, "cart.o");
    return emscripten(link_flags + runtime + Arguments{scratch.write("cart.o", cart)}, "cart.js");
  });
  const std::string player = page_part("machine.js") + page_part("sound.js") +
                             page_part("controls.js") + page_part("player.js");
  return substitute(page_part("page.html"), {{"{{TITLE}}", html_text(job.title)},
                                             {"{{STYLE}}", page_part("page.css")},
                                             {"{{SCRIPT}}", script},
                                             {"{{PLAYER}}", player}});
}

}  // namespace cw::toolchain
