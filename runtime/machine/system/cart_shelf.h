// The carts that a program can reach by name, and their ROMs as `cstore` has left them.
//
// A compiled-in ROM never changes. What `cstore` writes goes to a .p8.rom file in the save store,
// which stands in for that ROM from then on. The file's name holds a hash of the original, so a
// rebuilt cart, or another game's cart of the same name, does not pick it up.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "runtime/machine/bundle.h"
#include "runtime/machine/system/cart_names.h"

namespace cw::machine {

// The ROM that `reload` or `cstore` uses: a compiled-in cart's or, if `cart` is null, a file that
// the cart made itself.
struct RomName {
  const Cartridge* cart = nullptr;
  std::string_view file;
};

struct Transfer {
  int32_t ram_address = 0;
  int32_t rom_address = 0;
  int32_t size = kRomDataSize;
};

class CartShelf {
 public:
  CartShelf() = default;
  explicit CartShelf(std::span<const Cartridge> carts) : carts_(carts) {}

  const Cartridge& first() const { return carts_.front(); }

  // The first cart that matches at the strictest level of `kNameMatches` that any does, or null.
  const Cartridge* find(std::string_view name) const;
  // Of the carts and folders (ending in '/') directly in `folder`, the one that sorts next after
  // `previous`. Empty if there is none.
  FoldedName entry_after(std::string_view folder, std::string_view previous) const;
  // Tells the user, once for each name.
  void report_missing(std::string_view name);

  // Both return the number of bytes moved.
  int32_t reload(RomName rom, Transfer transfer);
  int32_t cstore(RomName rom, Transfer transfer);

 private:
  std::span<const Cartridge> carts_;
  // Hashes of names.
  std::array<uint64_t, 16> reported_{};
  size_t reported_count_ = 0;
};

}  // namespace cw::machine
