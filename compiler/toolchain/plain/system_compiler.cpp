#include "compiler/toolchain/plain/system_compiler.h"

#include <cstdlib>
#include <iterator>
#include <sstream>

#include "compiler/toolchain/config.h"
#include "compiler/toolchain/outside_compiler.h"

namespace cw::toolchain {
namespace {

#if defined(_WIN32)
constexpr const char* kHowToGetOne = "winget install zig.zig";
#elif defined(__APPLE__)
constexpr const char* kHowToGetOne = "xcode-select --install";
#else
constexpr const char* kHowToGetOne = "install your system's clang or g++ package";
#endif

// A path, which may have spaces in it, or a program and its first arguments.
std::optional<Arguments> find_command(const std::string& text) {
  if (const std::optional<Path> program = find_program(text)) return Arguments{program->string()};
  std::istringstream line(text);
  Arguments words(std::istream_iterator<std::string>(line), {});
  const std::optional<Path> program = words.empty() ? std::nullopt : find_program(words.front());
  if (!program) return std::nullopt;
  words.front() = program->string();
  return words;
}

OutsideCompiler find_compiler() {
  if (const char* const chosen = std::getenv("CXX"); chosen != nullptr && *chosen != '\0') {
    if (const std::optional<Arguments> command = find_command(chosen)) return {chosen, *command};
    throw cart::CallError(std::string("CXX is \"") + chosen + "\", and there is no such program");
  }
#ifdef _WIN32
  // There, a plain Clang builds for Microsoft's libraries, which the runtime does not support.
  constexpr const char* kCompilers[] = {"zig c++", "g++", "clang++"};
#else
  constexpr const char* kCompilers[] = {"clang++", "g++", "c++", "zig c++"};
#endif
  for (const char* name : kCompilers) {
    if (const std::optional<Arguments> command = find_command(name)) return {name, *command};
  }
  throw cart::CallError(
      std::string("building a cart needs a C++20 compiler: Clang, GCC 12 or Zig. There is none on "
                  "the PATH, and CXX is not set. To get one:\n  ") +
      kHowToGetOne);
}

// A compiler's name says little: on a Mac, g++ is Clang.
std::string predefined_macros(const OutsideCompiler& compiler) {
  return cached(compiler.identity().add("macros"), [&] {
    const ScratchFolder scratch;
    return compiler.make({"-std=c++20", "-dM", "-E", scratch.write("empty.cpp", "")}, "macros.txt");
  });
}

}  // namespace

SourceCompiler system_compiler() {
  const OutsideCompiler compiler = find_compiler();
  const std::string macros = predefined_macros(compiler);
  const auto defines = [&](const std::string& name) {
    return macros.find("#define " + name + " ") != std::string::npos;
  };
  if (defines("_MSC_VER")) {
    throw cart::CallError(
        compiler.name + " builds for Microsoft's libraries. Set CXX to a MinGW compiler, or:\n  " +
        kHowToGetOne);
  }

  // A release brings the sources of the image libraries. A tool built here uses this machine's.
  const Path image_sources = resource_folder() / "libraries";
  const bool has_sources = exists(image_sources);
  Arguments compile_flags = split_list(kSystemCompileFlags);
  Arguments link_flags = split_list(kSystemLinkFlags);
  if (Path(compiler.command.front()).stem() == "zig") {
    compile_flags = compile_flags + split_list(kZigCompileFlags);
    link_flags = link_flags + split_list(kZigLinkFlags);
  }
  SourceCompiler result =
      compiler.with(compile_flags, link_flags, has_sources ? image_sources : Path());
  result.dialect = defines("__clang__") ? Dialect::kClang : Dialect::kGcc;
  return result;
}

}  // namespace cw::toolchain
