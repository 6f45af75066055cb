#include "runtime/machine/text/print.h"

#include <algorithm>

#include "runtime/lua/cycles.h"
#include "runtime/machine/text/layout.h"
#include "runtime/machine/text/narrow_text.h"
#include "runtime/machine/text/reader.h"
#include "runtime/machine/text/scroll.h"
#include "runtime/machine/text/sound_string.h"
#include "runtime/machine/vector.h"

namespace cw::machine::text {
namespace {

enum ControlCode : uint8_t {
  kTerminate,
  kRepeat,
  kSetBackground,
  kMoveAcross,
  kMoveDown,
  kMove,
  kCommand,
  kSound,
  kBackspace,
  kTab,
  kNewline,
  kDecorate,
  kSetPen,
  kCarriageReturn,
  kCustomFont,
  kBuiltinFont,
};

// For each character or control code, and once more for an outline.
constexpr int32_t kItemCycles = 24;

// Moves are biased by this, so that they can be negative.
constexpr int32_t kNoMove = 16;
// Positions and tab widths are given in fours of pixels.
constexpr int32_t kGridStep = 4;

uint32_t mode_named(uint8_t letter) {
  switch (letter) {
    case 'w':
      return kWide;
    case 't':
      return kTall;
    case '=':
      return kStriped;
    case 'p':
      return kPinball;
    case 'i':
      return kInverted;
    case 'b':
      return kPadded;
    case '#':
      return kBackground;
    case 'u':
      return kUnderlined;
    case 'o':
      return kOutlined | kHollow;
    default:
      return 0;
  }
}

// Interprets one string. It has no destructor, since its fiber may be abandoned during a delay.
class Printer {
 public:
  Printer(std::string_view text, Point start, int32_t margin, bool scrolls, Flip flip)
      : reader_(text, !has_feature(kFeatureNoNewline)),
        layout_(start, margin, scrolls),
        flip_(flip) {}

  Printed run() {
    while (reader_.has(1)) {
      if (reader_.peek() >= kFirstPrintable && layout_.is_plain() && character_delay_ == 0) {
        put_plain(reader_.printable_run());
      } else {
        item();
      }
    }
    if (stores_cursor_) layout_.store_cursor();
    return {layout_.extent().x, layout_.extent().y, delayed_};
  }

 private:
  void item() {
    const uint8_t byte = reader_.next();
    if (byte >= kFirstPrintable) {
      put(layout_.typeface.glyph(byte), layout_.style);
    } else {
      lua::charge_system(kItemCycles);
      control(static_cast<ControlCode>(byte));
    }
    layout_.note_extent();
  }

  void put(const Glyph& glyph, const Style& style) {
    lua::charge_system(style.has(kOutlined) ? 2 * kItemCycles : kItemCycles);
    layout_.put(glyph, style);
    if (character_delay_ != 0) wait(character_delay_);
  }

  void put_plain(std::string_view text) {
    lua::charge_system(kItemCycles * static_cast<int64_t>(text.size()));
    layout_.put_plain(text);
    layout_.note_extent();
  }

  void repeat();
  void control(ControlCode code);
  void command(uint8_t letter);
  void turn_off(uint8_t letter);
  void set_outline();
  void put_one_off(bool in_hex, bool padded);
  void poke_data(bool counted);
  void wait(int32_t frames);

  Reader reader_;
  Layout layout_;
  Flip flip_;
  int32_t character_delay_ = 0;
  bool delayed_ = false;
  bool stores_cursor_ = true;
};

// A code is repeated together with its parameters. A second count replaces the first.
void Printer::repeat() {
  const int32_t count = reader_.parameter();
  if (!reader_.has(1) || reader_.peek() == kRepeat) return;
  const size_t start = reader_.position();
  reader_.next();
  for (int32_t i = 0; i < count; ++i) {
    reader_.seek(start);
    item();
  }
}

void Printer::control(ControlCode code) {
  switch (code) {
    case kTerminate:
      return reader_.finish();
    case kRepeat:
      return repeat();
    case kSetBackground:
      layout_.style.background = reader_.parameter();
      layout_.style.modes |= kBackground;
      return;
    case kMoveAcross:
      layout_.cursor.x += reader_.parameter() - kNoMove;
      return;
    case kMove:
      layout_.cursor.x += reader_.parameter() - kNoMove;
      [[fallthrough]];
    case kMoveDown:
      layout_.cursor.y += reader_.parameter() - kNoMove;
      return;
    case kCommand:
      return command(reader_.next());
    case kSound:
      return play_sound_string(reader_);
    case kBackspace:
      return layout_.backspace();
    case kTab:
      return layout_.tab();
    case kNewline:
      return layout_.newline();
    case kDecorate: {
      const int32_t place = reader_.parameter();
      return layout_.decorate({place % 4 - 2, place / 4 - 8});
    }
    case kSetPen:
      ram[reg::kPen] = static_cast<Byte>(reader_.parameter());
      return;
    case kCarriageReturn:
      layout_.cursor.x = layout_.home.x;
      return;
    case kCustomFont:
      layout_.typeface = Typeface::custom();
      return;
    case kBuiltinFont:
      layout_.typeface = {};
      return;
  }
}

void Printer::command(uint8_t letter) {
  if (letter >= '1' && letter <= '9') return wait(1 << (letter - '1'));
  switch (letter) {
    case 'c':
      lua::charge_system(kClearCycles);
      clear_clip_box(reader_.parameter());
      layout_.cursor = {};
      return;
    case 'd':
      character_delay_ = reader_.parameter();
      return;
    case 'g':
      layout_.cursor = layout_.home;
      return;
    case 'h':
      layout_.home = layout_.cursor;
      return;
    case 'j':
      layout_.cursor.x = reader_.parameter() * kGridStep;
      layout_.cursor.y = reader_.parameter() * kGridStep;
      return;
    case 'r':
      layout_.wrap_boundary = reader_.parameter() * kGridStep;
      [[fallthrough]];
    case '$':
      layout_.wraps = true;
      return;
    case 's': {
      const int32_t width = reader_.parameter() * kGridStep;
      layout_.tab_width = width != 0 ? width : Layout::kDefaultTabWidth;
      return;
    }
    case 'x':
      layout_.typeface.advance = reader_.parameter();
      layout_.typeface.wide_advance = layout_.typeface.advance + kWideAdvance - kNarrowAdvance;
      return;
    case 'y':
      layout_.typeface.height = reader_.parameter();
      return;
    case 'o':
      return set_outline();
    case '-':
      return turn_off(reader_.next());
    case '.':
    case ',':
      return put_one_off(false, letter == ',');
    case ':':
    case ';':
      return put_one_off(true, letter == ';');
    case '@':
    case '!':
      return poke_data(letter == '@');
    default:
      layout_.style.modes |= mode_named(letter);
  }
}

void Printer::turn_off(uint8_t letter) {
  if (letter == '$') layout_.wraps = false;
  layout_.style.modes &= ~mode_named(letter);
}

// This and the commands below do nothing if the string is too short for their parameters.
void Printer::set_outline() {
  if (!reader_.has(3)) return;
  Style& style = layout_.style;
  const uint8_t colour = reader_.next();
  style.outline_colour = colour == '$' || colour == '!' ? ram[reg::kPen] : parameter_value(colour);
  style.outline = reader_.hex(2);
  style.modes = (style.modes & ~kHollow) | kOutlined | (colour == '!' ? kHollow : 0);
}

void Printer::put_one_off(bool in_hex, bool padded) {
  if (!reader_.has(in_hex ? 2 * kGlyphSize : kGlyphSize)) return;
  Glyph glyph = {.advance = kGlyphSize,
                 .height = kGlyphSize,
                 .offset_x = layout_.typeface.offset_x,
                 .offset_y = layout_.typeface.offset_y};
  for (int32_t row = 0; row < kGlyphSize; ++row) {
    glyph.bitmap |= static_cast<Bitmap>(in_hex ? reader_.hex(2) : reader_.next())
                    << row * kGlyphSize;
  }
  Style style = layout_.style;
  if (!padded) style.modes &= ~kPadded;
  if (!padded && style.has(kPinball)) style.modes |= kLeftDots;
  put(glyph, style);
}

void Printer::poke_data(bool counted) {
  if (!reader_.has(counted ? 8 : 4)) return;
  int32_t address = reader_.hex(4);
  const std::string_view data = reader_.data(counted ? reader_.hex(4) : std::string_view::npos);
  if (!counted) {
    // The data may overwrite the cursor's own registers, so the cursor is stored first.
    layout_.store_cursor();
    stores_cursor_ = false;
    reader_.finish();
  }
  lua::charge_system(static_cast<int64_t>(data.size()));
  for (const char byte : data) {
    poke(address++, byte);
  }
}

void Printer::wait(int32_t frames) {
  delayed_ = true;
  layout_.store_cursor();
  for (int32_t i = 0; i < frames && flip_ != nullptr; ++i) {
    flip_();
  }
}

// Whether it is one line of narrow characters, with every attribute at its default. Most text is.
bool is_simple(std::string_view text) {
  const auto is_narrow = [](uint8_t byte) { return byte >= kFirstPrintable && byte < kFirstWide; };
  return read_u32(reg::kPrintDefaults) == 0 && !is_remapped() &&
         (ram[reg::kFeatures] & (kFeatureWrapText | kFeatureNoNewline)) == 0 &&
         std::ranges::all_of(text, is_narrow);
}

// What a Printer that does not scroll would do with such a line and its closing newline.
Printed print_simply(std::string_view text, int32_t x, int32_t y) {
  lua::charge_system(kItemCycles * static_cast<int64_t>(text.size() + 1));
  draw_narrow_text(text, x, y);
  ram[reg::kCursorX] = static_cast<Byte>(x);
  ram[reg::kCursorY] = static_cast<Byte>(y + kFontHeight);
  const auto right = static_cast<int16_t>(x + text.size() * kNarrowAdvance);
  const auto bottom = static_cast<int16_t>(y + kFontHeight);
  return {std::max<int32_t>(x, right), std::max<int32_t>(y, bottom), false};
}

}  // namespace

Printed print(std::string_view text, Flip flip) {
  const Point cursor = {ram[reg::kCursorX], ram[reg::kCursorY]};
  return Printer(text, cursor, ram[reg::kLeftMargin], true, flip).run();
}

Printed print_at(std::string_view text, int32_t x, int32_t y, Flip flip) {
  ram[reg::kLeftMargin] = static_cast<Byte>(x);
  if (kHasVectors && is_simple(text)) return print_simply(text, x, y);
  return Printer(text, {x, y}, x, false, flip).run();
}

}  // namespace cw::machine::text
