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

std::string page_parts(std::initializer_list<const char*> names) {
  std::string text;
  for (const char* name : names) {
    text += read_file(source_folder() / "runtime/host/web" / name);
  }
  return text;
}

std::string page_style() { return page_parts({"page.css", "overlays.css", "touch.css"}); }

// These share one scope, and the last starts the game.
std::string player_script() {
  return page_parts({"machine.js",  "bytes.js",     "buttons.js", "elements.js", "notices.js",
                     "settings.js", "saves.js",     "pacer.js",   "sound.js",    "screen.js",
                     "keyboard.js", "gamepads.js",  "touch.js",   "mouse.js",    "controls.js",
                     "drops.js",    "gif.js",       "wav.js",     "captures.js", "cover.js",
                     "toolbar.js",  "shortcuts.js", "focus.js",   "player.js",   "main.js"});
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
  return substitute(page_parts({"page.html"}), {{"{{TITLE}}", html_text(job.title)},
                                                {"{{STYLE}}", page_style()},
                                                {"{{SCRIPT}}", script},
                                                {"{{PLAYER}}", player_script()}});
}

}  // namespace cw::toolchain
