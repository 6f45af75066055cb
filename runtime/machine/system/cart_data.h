// `cartdata`: 64 numbers of RAM that outlast the run.
//
// The file is the console's own, so saves move both ways: cdata/ID.p8d.txt holds eight lines of
// eight numbers, each as the 8 hex digits of its bits.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "runtime/machine/memory.h"
#include "runtime/machine/system/save_store.h"

namespace cw::machine {

inline constexpr int32_t kCartDataSlots = 64;
using CartDataSlots = std::array<uint32_t, kCartDataSlots>;

constexpr int32_t cart_data_address(int32_t slot) { return region::kCartData + slot * 4; }

// Eight digits a slot, and eight line ends.
using CartDataText = ShortText<kCartDataSlots * 8 + 8>;

CartDataText format_cart_data(const CartDataSlots& slots);
// Takes either case, any white space and a byte order mark.
std::optional<CartDataSlots> parse_cart_data(std::string_view text);

bool is_cart_data_id(std::string_view id);

class CartData {
 public:
  // Fills the RAM from the save, or with zeros. True if there was a save.
  bool open(std::string_view id);
  // Hands the RAM to the save store, if it has changed.
  void commit();
  void close();

 private:
  SavePath path_;
  std::optional<CartDataSlots> committed_;
};

}  // namespace cw::machine
