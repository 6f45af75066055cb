#include "stdlib/memory.h"

#include <algorithm>

namespace cw::lib {
namespace {

constexpr int32_t kCyclesPerExtraValue = 2;
constexpr int32_t kCyclesPerByte = 2;

template <typename Peek>
Results peek_each(int32_t address, Optional wanted, int32_t size, Peek peek) {
  const int32_t count = wanted.given() ? int_argument(wanted.value()) : 1;
  if (count <= 0) return {};
  lua::charge_system(kCyclesPerExtraValue * (count - 1));
  Value* const values = lua::room_for_results(count);
  for (int32_t i = 0; i < count; ++i) {
    values[i] = Fixed(peek(address + i * size));
  }
  return lua::spilled_results(count);
}

// With no values, it writes one zero.
template <typename Poke>
void poke_each(int32_t address, Args values, int32_t size, Poke poke) {
  const int32_t count = std::max<int32_t>(values.size(), 1);
  lua::charge_system(kCyclesPerExtraValue * (count - 1));
  for (int32_t i = 0; i < count; ++i) {
    poke(address + i * size, number_argument(values[i]));
  }
}

}  // namespace

Results peek_bytes(int32_t address, Optional count) {
  return peek_each(address, count, 1, [](int32_t at) { return peek_byte(at); });
}

Results peek_words(int32_t address, Optional count) {
  return peek_each(address, count, 2, [](int32_t at) { return peek_word(at); });
}

Results peek_fixeds(int32_t address, Optional count) {
  return peek_each(address, count, 4, [](int32_t at) { return peek_fixed(at); });
}

void poke_bytes(int32_t address, Args values) {
  poke_each(address, values, 1, [](int32_t at, Fixed value) { poke_byte(at, value.to_int()); });
}

void poke_words(int32_t address, Args values) {
  poke_each(address, values, 2, [](int32_t at, Fixed value) { poke_word(at, value.to_int()); });
}

void poke_fixeds(int32_t address, Args values) {
  poke_each(address, values, 4, [](int32_t at, Fixed value) { poke_fixed(at, value); });
}

void copy_bytes(int32_t destination, int32_t source, int32_t size) {
  if (size <= 0) return;
  lua::charge_system(kCyclesPerByte * (size + 1));
  machine::copy_memory(destination, source, size);
}

void set_bytes(int32_t destination, int32_t value, int32_t size) {
  if (size <= 0) return;
  lua::charge_system(kCyclesPerByte * size);
  machine::fill_memory(destination, value, size);
}

}  // namespace cw::lib
