// The carts that a program can reach by name, and their ROMs as `cstore` has left them.
//
// A compiled-in ROM never changes. What `cstore` writes goes to a .p8.rom file in the save store,
// which stands in for that ROM from then on. The file's name holds a hash of the original, so a
// rebuilt cart, or another game's cart of the same name, does not pick it up.
#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/machine/bundle.h"

namespace cw::machine {

// Which ROM a transfer is with: a compiled-in cart's, or failing that a file of the cart's own.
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

  // Case and the extension do not matter, nor does the folder if no cart matches with it. "#id"
  // finds a cart called id.
  const Cartridge* find(std::string_view name) const;
  // The carts and folders (ending in '/') directly in `folder`, sorted.
  std::vector<std::string> list(std::string_view folder) const;
  // Tells the user, once for each name.
  void report_missing(std::string_view name);

  // Both return the number of bytes moved.
  int32_t reload(RomName rom, Transfer transfer);
  int32_t cstore(RomName rom, Transfer transfer);

 private:
  std::span<const Cartridge> carts_;
  std::set<std::string> reported_;
};

extern CartShelf cart_shelf;

}  // namespace cw::machine
