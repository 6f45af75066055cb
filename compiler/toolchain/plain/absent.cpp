// What only the tool with LLVM can do. Each says so.
#include "compiler/cart/error.h"
#include "compiler/toolchain/backend.h"
#include "compiler/toolchain/firmware.h"
#include "compiler/toolchain/macos.h"
#include "compiler/toolchain/profiling.h"
#include "compiler/toolchain/zip.h"

namespace cw::toolchain {
namespace {

[[noreturn]] void refuse() {
  throw cart::CallError(
      "this Cartwright was built without LLVM, and makes programs only for this machine. Use "
      "`emit` and build its project, or use the full tool on Debian");
}

}  // namespace

std::string build_libretro(const Job& /*job*/) { refuse(); }
std::string build_linux(const Job& /*job*/, Processor /*processor*/) { refuse(); }
std::string build_linux_core(const Job& /*job*/, Processor /*processor*/) { refuse(); }
std::string build_linux_arm64(const Job& /*job*/) { refuse(); }
std::string build_windows(const Job& /*job*/) { refuse(); }
std::string build_macos(const Job& /*job*/) { refuse(); }
std::string build_web(const Job& /*job*/) { refuse(); }
std::string build_cortex_m(const Job& /*job*/) { refuse(); }
std::string build_ios(const Job& /*job*/) { refuse(); }

void require_linux_toolchain(Processor /*processor*/) { refuse(); }
void require_windows_toolchain() { refuse(); }
void require_macos_toolchain() { refuse(); }
void require_web_toolchain() { refuse(); }

std::string build_universal_program(const Job& /*job*/, const Seal& /*seal*/) { refuse(); }
std::string list_resources(const std::map<std::string, std::string>& /*files*/) { refuse(); }
std::string make_zip(const ZipContents& /*files*/) { refuse(); }

Footprint measure_firmware(std::string_view /*elf*/) { refuse(); }
Arguments firmware_player(const std::string& /*path*/) { refuse(); }
void play_firmware(std::string_view /*firmware*/, const Arguments& /*options*/) { refuse(); }

std::vector<SourceLine> vectorised_loops(std::string_view /*remarks*/) { refuse(); }

struct Symboliser::State {};
Symboliser::Symboliser(const std::string& /*program_path*/) { refuse(); }
Symboliser::~Symboliser() = default;
std::vector<SourceLine> Symboliser::lines_at(uint64_t /*address*/) { refuse(); }

}  // namespace cw::toolchain
