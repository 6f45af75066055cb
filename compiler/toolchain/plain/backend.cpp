// The tool without LLVM builds for this machine only, with a compiler that is installed here.
#include "compiler/toolchain/backend.h"

#include "compiler/cart/sha1.h"
#include "compiler/toolchain/plain/system_compiler.h"
#include "compiler/toolchain/profiling.h"

namespace cw::toolchain {

std::string content_hash(std::string_view bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  for (const uint8_t byte : cart::sha1(bytes).substr(0, kContentHashSize / 2)) {
    text += {kDigits[byte / kDigits.size()], kDigits[byte % kDigits.size()]};
  }
  return text;
}

std::string_view built_in_compiler_version() { return ""; }

std::string build_desktop(const Job& job) {
  return build_from_source(job, Host::kPlayer, system_compiler(), stripping(job));
}

ProfiledProgram build_profiled(const Job& job) {
  return {build_from_source(job, Host::kProfiler, system_compiler(), stripping(job)), ""};
}

void play(std::string_view program, const Arguments& words) {
  become(cached_program(program), words);
}

}  // namespace cw::toolchain
