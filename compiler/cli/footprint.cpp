#include "compiler/cli/footprint.h"

#include "compiler/cart/error.h"
#include "compiler/toolchain/firmware.h"

namespace cw::cli {

std::string check_footprint(std::string_view firmware, uint32_t ram_kib) {
  const auto in_kib = [](size_t bytes) { return (bytes + 1023) / 1024; };
  const toolchain::Footprint footprint = toolchain::measure_firmware(firmware);
  const size_t static_kib = in_kib(footprint.static_ram);
  if (static_kib >= ram_kib) {
    throw cart::CallError("--ram " + std::to_string(ram_kib) +
                          " is too little: static RAM alone takes " + std::to_string(static_kib) +
                          " KiB");
  }
  return "flash: " + std::to_string(in_kib(footprint.flash)) +
         " KiB; static RAM: " + std::to_string(static_kib) + " KiB, which leaves the cart " +
         std::to_string(ram_kib - static_kib) + " of " + std::to_string(ram_kib) + " KiB\n";
}

}  // namespace cw::cli
