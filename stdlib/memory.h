// Reading and writing RAM. The operators @, % and $ are the three single peeks.
#pragma once

#include <cstdint>

#include "runtime/machine/memory.h"
#include "stdlib/builtin.h"

namespace cw::lib {

inline int32_t peek_byte(int32_t address) { return machine::peek(address); }
inline int32_t peek_word(int32_t address) { return machine::peek2(address); }
inline Fixed peek_fixed(int32_t address) { return Fixed::from_raw(machine::peek4(address)); }

inline void poke_byte(int32_t address, int32_t value) { machine::poke(address, value); }
inline void poke_word(int32_t address, int32_t value) { machine::poke2(address, value); }
inline void poke_fixed(int32_t address, Fixed value) { machine::poke4(address, value.bits()); }

Results peek_bytes(int32_t address, Optional count);
Results peek_words(int32_t address, Optional count);
Results peek_fixeds(int32_t address, Optional count);

void poke_bytes(int32_t address, Args values);
void poke_words(int32_t address, Args values);
void poke_fixeds(int32_t address, Args values);

void copy_bytes(int32_t destination, int32_t source, int32_t size);
void set_bytes(int32_t destination, int32_t value, int32_t size);

}  // namespace cw::lib
