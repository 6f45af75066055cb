#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <vector>

#include "runtime/machine/memory.h"
#include "tests/unit/graphics/random_machine.h"

namespace cw::machine {
namespace {

RC_GTEST_PROP(Memory, CopyIsAllPeeksThenAllPokes, ()) {
  randomise_machine();
  // Clear of the registers, which would change the mapping between pokes.
  const int32_t size = between(-1, one_of({8, 0x5000}));
  const int32_t destination = between(0x6000, 0x10f00);
  const int32_t source = one_in(2) ? destination + between(-9, 9) : any_number();
  const auto copy_bytewise = [&] {
    std::vector<int32_t> bytes(std::max(size, 0));
    for (int32_t i = 0; i < size; ++i) {
      bytes[i] = peek(source + i);
    }
    for (int32_t i = 0; i < size; ++i) {
      poke(destination + i, bytes[i]);
    }
  };
  assert_same_ram([&] { copy_memory(destination, source, size); }, copy_bytewise);
}

RC_GTEST_PROP(Memory, FillIsPokes, ()) {
  randomise_machine();
  const int32_t size = between(-1, one_of({8, 0x5000}));
  const int32_t destination = between(0x6000, 0x10f00);
  const auto fill_bytewise = [&] {
    for (int32_t i = 0; i < size; ++i) {
      poke(destination + i, 0x1a5);
    }
  };
  assert_same_ram([&] { fill_memory(destination, 0x1a5, size); }, fill_bytewise);
}

}  // namespace
}  // namespace cw::machine
