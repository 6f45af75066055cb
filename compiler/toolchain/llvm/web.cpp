// The web target. Emscripten's libraries belong with its own Clang, so em++ does all the compiling.
#include <llvm/Support/Base64.h>

#include "compiler/toolchain/outside_compiler.h"
#include "compiler/toolchain/recipe.h"

namespace cw::toolchain {
namespace {

constexpr const char* kEmscripten = "/usr/bin/em++";
constexpr const char* kEmscriptenVersion = "/usr/share/emscripten/emscripten-version.txt";

constexpr int kPageIconSide = 64;

std::string emscripten(const Arguments& arguments, std::string_view output) {
  // Where Debian keeps the modules that Emscripten's optimiser needs, whichever Node runs it.
  const Variables variables = {{"NODE_PATH", "/usr/share/nodejs"}};
  return OutsideCompiler{"Emscripten", {kEmscripten}, variables}.make(arguments, output);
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

// With none, the page shows the cart's label.
std::string icon_address(const Release* release) {
  if (release == nullptr) return "data:,";
  return "data:image/png;base64," + llvm::encodeBase64(release->icon_at(kPageIconSide));
}

std::string script_elements(const Release* release) {
  if (release == nullptr) return "";
  std::string elements;
  for (const std::string& name : release->page_scripts) {
    const std::string address =
        substitute(name, {{"%", "%25"}, {"#", "%23"}, {"?", "%3f"}, {"\\", "%5c"}, {" ", "%20"}});
    elements += "<script src=\"./" + markup_text(address) + "\"></script>\n";
  }
  return elements;
}

}  // namespace

void require_web_toolchain() { require_toolchain("web", {kEmscripten, kEmscriptenVersion}); }

std::string build_web(const Job& job) {
  require_web_toolchain();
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
    const Arguments runtime =
        compile_runtime({.folders = {"web", "replay"}}, setup, compile_source, scratch);
    const std::string cart =
        emscripten(flags + Arguments{scratch.write("cart.cpp", job.source)}, "cart.o");
    return emscripten(link_flags + runtime + Arguments{scratch.write("cart.o", cart)}, "cart.js");
  });
  const std::string save_folder = job.release == nullptr ? "" : job.release->save_folder + "/";
  return substitute(page_parts({"page.html"}), {{"{{TITLE}}", markup_text(job.title)},
                                                {"{{EXTRA_SCRIPTS}}", script_elements(job.release)},
                                                {"{{ICON}}", icon_address(job.release)},
                                                {"{{SAVES}}", markup_text(save_folder)},
                                                {"{{STYLE}}", page_style()},
                                                {"{{SCRIPT}}", script},
                                                {"{{PLAYER}}", player_script()}});
}

}  // namespace cw::toolchain
