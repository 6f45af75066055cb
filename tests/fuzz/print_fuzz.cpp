// Prints arbitrary P8SCII under an arbitrary draw state.
#include <fuzzer/FuzzedDataProvider.h>
#include <algorithm>
#include <string>

#include "runtime/machine/audio/audio.h"
#include "runtime/machine/registers.h"
#include "runtime/machine/text/print.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace cw::machine;
  FuzzedDataProvider input(data, size);
  std::fill_n(ram, kRamSize, Byte{0});
  reset_registers();
  audio::reset();
  for (auto pokes = input.ConsumeIntegralInRange(0, 16); pokes > 0; --pokes) {
    const int32_t address = input.ConsumeIntegralInRange(reg::kFirst, reg::kEnd - 1);
    ram[address] = input.ConsumeIntegral<uint8_t>();
  }
  const int32_t x = input.ConsumeIntegral<int16_t>();
  const int32_t y = input.ConsumeIntegral<int16_t>();
  const std::string characters = input.ConsumeRemainingBytesAsString();

  // The second call meets whatever font and registers the first one poked.
  text::print_at(characters, x, y);
  text::print(characters);
  return 0;
}
