// The globals that exist before a cart's first line, other than the builtins of builtins.def.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "stdlib/builtin.h"

namespace cw::lib {

inline constexpr std::string_view kPauseMenuGlobal = "_pausemenu";  // An empty table.

// Each glyph from this one on names a button or a fill pattern.
inline constexpr uint8_t kFirstGlyphGlobal = 0x80;
inline constexpr uint32_t kGlyphGlobalBits[] = {
    0x0000'8000, 0x5a5a'8000, 0x511f'8000, 0x0003'0000, 0x7d7d'8000, 0xb81d'8000, 0xf99f'8000,
    0x51bf'8000, 0xb5bf'8000, 0x999f'8000, 0xb11f'8000, 0x0000'0000, 0xa0e0'8000, 0x9b3f'8000,
    0x0004'0000, 0xb1bf'8000, 0xf5ff'8000, 0x0001'0000, 0xb15f'8000, 0x1b1f'8000, 0x0002'0000,
    0xf5bf'8000, 0x7adf'8000, 0x0005'0000, 0x0f0f'8000, 0x5555'8000,
};

// The table of globals with all that is predefined, for a cart that uses `_ENV` as a value.
Table* make_environment(std::span<Value> slots);

}  // namespace cw::lib
