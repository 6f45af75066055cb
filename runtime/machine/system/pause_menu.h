// The pause menu: its entries, its cursor, and how it looks.
//
// It is drawn over the finished picture, so the cart's RAM is untouched. It runs no Lua: choosing
// one of the cart's items closes the menu and leaves a `MenuChoice` for the next flip to serve.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "runtime/machine/display.h"
#include "runtime/machine/short_text.h"

namespace cw::machine {

inline constexpr int32_t kMenuSlots = 5;

struct MenuChoice {
  int32_t slot = 0;  // From 0.
  uint32_t buttons = 0;
};

// What the user chose that the menu cannot do by itself.
enum class MenuAction : uint8_t { kNone, kOptions, kResetCart, kGoBack, kShutDown };

// Inclusive.
struct MenuBox {
  int32_t left, top, right, bottom;
};

class PauseMenu {
 public:
  static constexpr size_t kMaxLabelSize = 16;

  void set_item(int32_t slot, std::string_view label, uint32_t ignored_buttons);
  void remove_item(int32_t slot) { items_[slot].present = false; }
  uint32_t ignored_buttons(int32_t slot) const { return items_[slot].ignored_buttons; }
  // Closes the menu and forgets all that the last cart put in it.
  void reset_for_cart();

  bool is_open() const { return open_; }
  void open();
  // Opens it with the cursor where it was.
  void reopen();
  void close() { open_ = false; }
  void open_after_frame() { opening_ = true; }
  bool is_opening() const { return opening_; }

  // `taps` are the buttons that have just gone down.
  MenuAction press(uint32_t taps);
  std::optional<MenuChoice> take_choice();

  MenuBox box() const;
  void draw_over(std::span<uint8_t, kScreenPixels> colours) const;
  void draw_over_row(int32_t y, std::span<uint8_t, kScreenSide> line) const;

  bool offers_shutdown = false;
  bool offers_options = false;
  bool muted = false;

 private:
  enum class Kind : uint8_t { kContinue, kItem, kSound, kOptions, kResetCart, kGoBack, kShutDown };
  struct Entry {
    Kind kind = Kind::kContinue;
    std::string_view label;
    int32_t slot = 0;
  };
  struct Entries {
    Entry list[kMenuSlots + 5];
    int32_t count = 0;
  };
  struct Item {
    bool present = false;
    uint8_t ignored_buttons = 0;
    ShortText<kMaxLabelSize> label;
  };

  Entries entries() const;
  MenuAction activate(const Entry& entry, uint32_t taps);
  void offer_to_item(int32_t slot, uint32_t taps);

  Item items_[kMenuSlots];
  std::optional<MenuChoice> choice_;
  int32_t cursor_ = 0;
  bool open_ = false;
  bool opening_ = false;
};

}  // namespace cw::machine
