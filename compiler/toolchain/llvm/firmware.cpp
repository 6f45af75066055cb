// The cortex-m target: examples/firmware, for QEMU's mps2-an500.
#include "compiler/toolchain/firmware.h"

#include <llvm/Object/ELF.h>

#include "compiler/toolchain/llvm/freestanding.h"
#include "runtime/host/remote/messages.h"

namespace cw::toolchain {
namespace {

constexpr const char* kQemu = "/usr/bin/qemu-system-arm";
constexpr size_t kRamAddress = 0x6000'0000;  // As in mps2.ld.

Arguments support_libraries() {
  const Path variant = "thumb/v7e-m/nofp";
  const Path c_library = "/usr/lib/arm-none-eabi/newlib" / variant / "libc.a";
  const Path gcc = "/usr/lib/gcc/arm-none-eabi";
  require_toolchain("cortex-m", {c_library, gcc});
  return {c_library, versioned_folder(gcc) / variant / "libgcc.a"};
}

}  // namespace

std::string build_cortex_m(const Job& job) {
  const Arguments machine = Arguments{"--target=thumbv7em-none-eabi", "-mcpu=cortex-m7",
                                      "-mfloat-abi=soft", "-fomit-frame-pointer"} +
                            portable_headers("cortex-m");
  const Path folder = resource_folder() / "firmware";
  Arguments link_flags = {"--gc-sections", "--defsym=ram_kib=" + std::to_string(job.ram_kib), "-T",
                          folder / "qemu/mps2.ld"};
  if (!job.debug_info) link_flags.emplace_back("-s");
  link_flags = link_flags + support_libraries();

  CacheKey key = library_key(job, machine).add_each(link_flags);
  for (const Path& file : files_under(folder)) {
    key.add_contents(folder / file);
  }
  return cached(key, [&] {
    const ScratchFolder scratch;
    Arguments objects = compile_library(job, machine, scratch);
    for (const Path source : {"main.c", "qemu/board.c", "qemu/mps2.c"}) {
      const Arguments flags = {"-O2", "-I", source_folder() / "runtime/host",
                               "-x",  "c",  folder / source};
      objects.push_back(scratch.write(source.stem().string() + ".o", compile(machine + flags)));
    }
    return link_bare(objects + link_flags);
  });
}

Footprint measure_firmware(std::string_view elf) {
  const auto file = llvm::cantFail(llvm::object::ELF32LEFile::create(elf));
  Footprint footprint;
  for (const auto& section : llvm::cantFail(file.sections())) {
    if ((section.sh_flags & llvm::ELF::SHF_ALLOC) == 0) continue;
    if (section.sh_type != llvm::ELF::SHT_NOBITS) footprint.flash += section.sh_size;
    if (section.sh_addr >= kRamAddress)
      footprint.static_ram = section.sh_addr + section.sh_size - kRamAddress;
  }
  return footprint;
}

std::vector<std::string> firmware_player(const std::string& path) {
  require_toolchain("cortex-m", {kQemu});
  const Arguments qemu = {kQemu,     "-M",           "mps2-an500", "-display",
                          "none",    "-serial",      "none",       "-monitor",
                          "none",    "-icount",      "shift=0",    "-semihosting",
                          "-append", CW_REMOTE_FLAG, "-kernel",    path};
  return Arguments{resource_folder() / "remote-player", std::to_string(qemu.size())} + qemu;
}

}  // namespace cw::toolchain
