// Linux programs that run on old systems too, whatever this machine's own C library is.
#include "compiler/toolchain/llvm/cross.h"

namespace cw::toolchain {
namespace {

constexpr const char* kOldestGlibc = "2.17";
constexpr const char* kDebianArm64Libraries = "/usr/lib/gcc-cross/aarch64-linux-gnu";

struct LinuxMachine {
  std::string_view target;
  std::string_view triple;
  std::string_view processor;
};

LinuxMachine machine_for(Processor processor) {
  if (processor == Processor::kX64) return {"linux", "x86_64-linux-gnu", "baseline"};
  if (processor == Processor::kArm64) return {"linux-arm64", "aarch64-linux-gnu", "baseline"};
  // The first Raspberry Pi and the Zero. Every later 32-bit ARM system runs their code.
  return {"linux-armhf", "arm-linux-gnueabihf", "arm1176jzf_s"};
}

SourceCompiler compiler_for(Processor processor) {
  require_linux_toolchain(processor);
  const LinuxMachine machine = machine_for(processor);
  return zig_compiler({"-target", std::string(machine.triple) + "." + kOldestGlibc,
                       "-mcpu=" + std::string(machine.processor)});
}

}  // namespace

void require_linux_toolchain(Processor processor) { require_zig(machine_for(processor).target); }

std::string build_linux(const Job& job, Processor processor) {
  return build_from_source(job, Host::kPlayer, compiler_for(processor),
                           stripping(job) + Arguments{"-Wl,--gc-sections"});
}

std::string build_linux_core(const Job& job, Processor processor) {
  return build_from_source(job, Host::kLibretro, compiler_for(processor),
                           stripping(job) + split_list("-shared;-Wl,--gc-sections;-Wl,-z,defs"));
}

std::string build_linux_arm64(const Job& job) {
  if (has_zig()) return build_linux(job, Processor::kArm64);
  // Debian's own libraries need no Zig, but tie the program to a glibc as new as Debian's.
  require_toolchain("linux-arm64", {kDebianArm64Libraries});
  require_image_libraries("linux-arm64");
  return build_from_source(job, Host::kPlayer, built_in_compiler("aarch64-linux-gnu", {"-fno-pic"}),
                           stripping(job) + split_list("-no-pie;-Wl,--as-needed,--gc-sections"));
}

}  // namespace cw::toolchain
