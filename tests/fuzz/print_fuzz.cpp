// Any string can be printed in any draw state. The input is the registers, then the string.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "runtime/machine/audio/audio.h"
#include "runtime/machine/memory.h"
#include "runtime/machine/text/print.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace cw::machine;
  constexpr int32_t kRegistersAddress = 0x5f00;
  constexpr int32_t kRegistersSize = 0x80;
  if (size < kRegistersSize) return -1;

  std::ranges::fill(ram, 0);
  audio::reset();
  for (int32_t i = 0; i < kRegistersSize; ++i) {
    poke(kRegistersAddress + i, data[i]);
  }
  const std::string_view string(reinterpret_cast<const char*>(data) + kRegistersSize,
                                size - kRegistersSize);
  text::print(string);
  text::print_at(string, INT16_MAX, INT16_MIN);
  return 0;
}
