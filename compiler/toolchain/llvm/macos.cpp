#include "compiler/toolchain/macos.h"

#include <llvm/BinaryFormat/MachO.h>
#include <llvm/Support/MathExtras.h>

#include <cstring>

#include "compiler/toolchain/byte_writer.h"
#include "compiler/toolchain/llvm/cross.h"

namespace cw::toolchain {
namespace {

constexpr const char* kOldestOnAppleSilicon = "11.0";

std::string join_programs(const std::vector<std::string>& programs) {
  constexpr int kAlignmentBits = 14;
  constexpr size_t kAlignment = size_t{1} << kAlignmentBits;
  BigEndian out;
  out.u32(llvm::MachO::FAT_MAGIC).u32(programs.size());
  size_t offset = kAlignment;
  for (const std::string& program : programs) {
    llvm::MachO::mach_header_64 header = {};
    std::memcpy(&header, program.data(), sizeof header);
    out.u32(header.cputype).u32(header.cpusubtype);
    out.u32(offset).u32(program.size()).u32(kAlignmentBits);
    offset = llvm::alignTo(offset + program.size(), kAlignment);
  }
  for (const std::string& program : programs) {
    out.align(kAlignment).bytes(program);
  }
  return out.take();
}

}  // namespace

void require_macos_toolchain() { require_zig("macos"); }

std::string build_universal_program(const Job& job, const Seal& seal) {
  require_macos_toolchain();
  // The padding is room for the command that points at the signature.
  const Arguments flags = stripping(job) + Arguments{"-Wl,-dead_strip", "-Wl,-headerpad,0x100"};
  std::vector<std::string> programs;
  for (const std::string& triple : {std::string("x86_64-macos.") + kOldestMacos,
                                    std::string("aarch64-macos.") + kOldestOnAppleSilicon}) {
    const SourceCompiler compiler = zig_compiler({"-target", triple});
    programs.push_back(sign_program(build_from_source(job, Host::kPlayer, compiler, flags), seal));
  }
  return join_programs(programs);
}

std::string build_macos(const Job& job) {
  return build_universal_program(job, {.identifier = "cartwright.game"});
}

}  // namespace cw::toolchain
