// The carts that were compiled into this program. The generated code defines `bundle`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace cw::lua {
struct Chunk;
}  // namespace cw::lua

namespace cw::machine {

inline constexpr size_t kRomDataSize = 0x4300;

struct Cartridge {
  std::string_view name;           // The path from the first cart's folder, such as "levels/2.p8".
  std::span<const uint8_t> rom;    // Up to kRomDataSize bytes; the rest is zero.
  std::span<const uint8_t> label;  // 128x128 display colours (0-15, 128-143), or empty.
  const lua::Chunk* code;          // Null for a cart that is only ever read with reload().
};

// What `build` was told to make this program's defaults.
struct Defaults {
  bool console_cpu = false;
  uint32_t memory_mib = 256;
  bool boot_screen = false;
  std::span<const uint8_t> screen;  // 8 KiB of screen memory to start with, or empty.
};

inline constexpr int kWindowIconSide = 64;

// How the game is known to its players and their machines. The texts are UTF-8, and each is
// followed by a zero.
struct Identity {
  std::string_view title;  // The one given, or else `own_title`.
  std::string_view name;   // The title given, or else the first cart's file name.
  // The first cart's opening comment, or else its file name.
  std::string_view own_title;
  // For a packaged game: where in the data folder it saves, apart from other games.
  std::string_view save_folder;
  // For a packaged game: the red, green, blue and alpha of kWindowIconSide by kWindowIconSide
  // pixels.
  std::span<const uint8_t> icon;
};

struct Bundle {
  Identity identity;
  std::span<const Cartridge> carts;  // The first one starts.
  Defaults defaults;
};

extern const Bundle bundle;

}  // namespace cw::machine
