#include "runtime/machine/text/print.h"

#include <gtest/gtest.h>
#include <algorithm>
#include <random>
#include <string>
#include <tuple>
#include <vector>

#include "runtime/lua/cycles.h"
#include "runtime/machine/audio/audio.h"
#include "runtime/machine/audio/sound_data.h"
#include "runtime/machine/graphics/draw_state.h"
#include "runtime/machine/text/font.h"

namespace cw::machine::text {
namespace {

using Rows = std::vector<std::string>;

// Spells control codes as a cart does, with `~` in place of the backslash.
std::string p8scii(std::string_view spelling) {
  constexpr std::string_view kEscapes = "0*#-|+^abtnvfrEF";
  std::string text;
  for (size_t i = 0; i < spelling.size(); ++i) {
    text += spelling[i] == '~' ? static_cast<char>(kEscapes.find(spelling[++i])) : spelling[i];
  }
  return text;
}

Byte& pixel_pair(int32_t x, int32_t y) { return ram[region::kScreen + y * kRowBytes + x / 2]; }
int32_t pixel(int32_t x, int32_t y) { return pixel_pair(x, y) >> (x % 2 * 4) & kColourMask; }

void set_pixel(int32_t x, int32_t y, int32_t colour) {
  pixel_pair(x, y) ^= (pixel(x, y) ^ colour) << (x % 2 * 4);
}

Rows picture(int32_t left, int32_t top, int32_t width, int32_t height) {
  Rows rows(height);
  for (int32_t y = 0; y < height; ++y) {
    for (int32_t x = 0; x < width; ++x) {
      rows[y] += ".123456789abcdef"[pixel(left + x, top + y)];
    }
  }
  return rows;
}

Printed show(std::string_view spelling, int32_t x = 10, int32_t y = 10) {
  return print_at(p8scii(spelling), x, y);
}

int32_t width_of(std::string_view spelling) { return show(spelling, 0, 0).right; }

std::pair<int32_t, int32_t> cursor() { return {ram[reg::kCursorX], ram[reg::kCursorY]}; }

std::pair<int32_t, int32_t> cursor_after(std::string_view spelling) {
  show(spelling);
  return cursor();
}

int32_t cursor_y_after_printing_from(int32_t y, std::string_view spelling) {
  ram[reg::kCursorY] = y;
  print(p8scii(spelling));
  return cursor().second;
}

void power_on() {
  std::fill_n(ram, kRamSize, Byte{0});
  reset_registers();
  audio::reset();
  ram[reg::kPen] = 7;
}

class Print : public testing::Test {
 protected:
  void SetUp() override { power_on(); }
};

TEST_F(Print, DrawsTheBuiltinFont) {
  show("hi!");
  EXPECT_EQ(picture(10, 10, 11, 5),
            (Rows{"7.7.777..7.", "7.7..7...7.", "777..7...7.", "7.7..7.....", "7.7.777..7."}));
}

TEST_F(Print, MeasuresEveryMoveOfTheCursor) {
  EXPECT_EQ(width_of("hello~nb"), 20);
  EXPECT_EQ(width_of("a\x87"), 12);
  EXPECT_EQ(width_of("~^x6a\x87"), 16);
  EXPECT_EQ(width_of("~^wab~^-wc"), 20);
  EXPECT_EQ(width_of("abcd~t"), 32);
  EXPECT_EQ(width_of("~^s3a~t~t"), 24);
  EXPECT_EQ(width_of("~*5a~*0b"), 20);
  EXPECT_EQ(width_of("~*2~^:0000000000000000"), 16);
  EXPECT_EQ(show("a~t", -30, 0).right, -16);
  EXPECT_EQ(show("a~n~^tb").bottom, 28);
}

TEST_F(Print, LeavesTheCursorWhereTheTextEnds) {
  EXPECT_EQ(cursor_after("ab"), std::pair(10, 16));
  EXPECT_EQ(cursor_after("ab~0cd"), std::pair(18, 10));
  EXPECT_EQ(cursor_after("a~^hb"), std::pair(14, 16));
  EXPECT_EQ(cursor_after("a\x87~b~0"), std::pair(14, 10));
  EXPECT_EQ(cursor_after("~+j8~0"), std::pair(13, 2));
  EXPECT_EQ(cursor_after("~^j35~0"), std::pair(12, 20));
  EXPECT_EQ(cursor_after("a~|z~^g~0"), std::pair(10, 10));
  EXPECT_EQ(cursor_after("~^r5abc~0"), std::pair(14, 16));
}

TEST_F(Print, ALineIsAsHighAsItsTallestCharacter) {
  EXPECT_EQ(cursor_after("a~^tb~^-tc").second, 22);
  EXPECT_EQ(cursor_after("~^t").second, 16);
  EXPECT_EQ(cursor_after("~^y9").second, 19);
  EXPECT_EQ(cursor_after("~E~Fa").second, 16);
}

TEST_F(Print, AnUnfinishedCodeSwallowsTheClosingNewline) {
  for (const char* spelling : {"~f", "~#", "~^", "~^-", "~^x", "~*", "~as", "~acv", "~^o12"}) {
    EXPECT_EQ(cursor_after(spelling).second, 10) << spelling;
  }
  EXPECT_EQ(width_of("~^:123"), 12);
}

TEST_F(Print, BackgroundAndInversionCoverThePaddedCell) {
  show("~#1t");
  EXPECT_EQ(picture(8, 8, 7, 9), (Rows{".......", ".11111.", ".17771.", ".11711.", ".11711.",
                                       ".11711.", ".11711.", ".11111.", "......."}));
  show("~^-b~^it", 30, 10);
  EXPECT_EQ(picture(29, 9, 6, 3), (Rows{"......", "....7.", ".7.77."}));
}

TEST_F(Print, ScalesAndStripes) {
  const auto corner = [](const std::string& modes) {
    power_on();
    show(modes + "t");
    return picture(10, 10, 6, 3);
  };
  EXPECT_EQ(corner("~^w~^t"), (Rows{"777777", "777777", "..77.."}));
  EXPECT_EQ(corner("~^w~^t~^="), (Rows{"777777", "......", "..77.."}));
  EXPECT_EQ(corner("~^w~^="), (Rows{".7.7.7", "...7..", "...7.."}));
  EXPECT_EQ(corner("~^p"), (Rows{".7.7.7", "......", "...7.."}));
}

TEST_F(Print, EachOutlineBitIsOneNeighbour) {
  for (int32_t bit = 0; bit < 8; ++bit) {
    power_on();
    const std::string bits = {"0123456789abcdef"[(1 << bit) / 16],
                              "0123456789abcdef"[(1 << bit) % 16]};
    show("~^o3" + bits + "~^:0100000000000000");
    Rows expected = {"...", ".7.", "..."};
    const int32_t place = bit < 4 ? bit : bit + 1;
    expected[place / 3][place % 3] = '3';
    EXPECT_EQ(picture(9, 9, 3, 3), expected);
  }
  show("~^o!ff-", 30, 8);
  EXPECT_EQ(picture(29, 9, 5, 3), (Rows{"77777", "7...7", "77777"}));
}

TEST_F(Print, UnderlinesAndDecorates) {
  show("~^u  ");
  EXPECT_EQ(picture(8, 16, 11, 1), Rows{".777777777."});
  EXPECT_EQ(show("  ~vb. ", 0, 50).right, 12);
  EXPECT_EQ(pixel(4 + 1 + 1, 50 - 6 + 4), 7);
}

TEST_F(Print, UsesTheCustomFontsHeaderAndAdjustments) {
  show("~^@56000007\x05\x09\x07\x01\x02\x01\x0b");
  ram[region::kCustomFont + 'a' * kGlyphSize] = 0xff;
  ram[region::kCustomFont + 'a' / 2] = 0xe0;
  EXPECT_EQ(width_of("~Eb\x87~t"), 22);
  EXPECT_EQ(cursor().second, 7);
  EXPECT_EQ(show("~Ea").right, 13);
  EXPECT_EQ(picture(10, 11, 5, 2), (Rows{".777.", "....."}));
}

TEST_F(Print, StartsFromTheDefaultAttributes) {
  write_u32(reg::kPrintDefaults, 0x00'00'95'05);
  EXPECT_EQ(cursor_after("a~0"), std::pair(20, 10));
  EXPECT_EQ(cursor_after("a"), std::pair(10, 19));
  EXPECT_EQ(width_of("~Fa"), 8);
}

TEST_F(Print, ScrollsOnlyFromTheCursorAndInsideTheClip) {
  set_pixel(3, 50, 9);
  set_pixel(2, 50, 8);
  ram[reg::kClipLeft] = 3;
  show("a", 50, 126);
  EXPECT_EQ(pixel(3, 50), 9);
  EXPECT_EQ(cursor_y_after_printing_from(125, "a"), 122);
  EXPECT_EQ(picture(2, 41, 2, 1), Rows{".9"});
  EXPECT_EQ(picture(2, 50, 2, 1), Rows{"8."});
  EXPECT_EQ(cursor_y_after_printing_from(118, "a"), 118);
  EXPECT_EQ(cursor_y_after_printing_from(120, "~^ta~0"), 116);
  EXPECT_EQ(cursor_y_after_printing_from(125, "~^@5f360001\x40t"), 131);
}

TEST_F(Print, PokesZerosAndWrapsAroundMemory) {
  EXPECT_EQ(width_of("~^@ffff0003x~0zab"), 8);
  EXPECT_EQ(ram[0xffff], 'x');
  EXPECT_EQ(ram[1], 'z');
  show("~^!5f26AB");
  EXPECT_EQ(cursor(), std::pair(65, 66));
  EXPECT_EQ(ram[reg::kCameraX], 0);
}

TEST_F(Print, DelaysShowWhatHasBeenDrawnSoFar) {
  static Rows frames;
  frames.clear();
  const Flip record = [] { frames.push_back(picture(0, 0, 8, 1)[0]); };
  EXPECT_TRUE(print_at(p8scii("t~^2~^c1~^d1tt"), 0, 0, record).delayed);
  EXPECT_EQ(frames, (Rows{"777.....", "777.....", "77711111", "77717771"}));
  EXPECT_FALSE(print_at(p8scii("t~^d1"), 0, 0, record).delayed);
}

TEST_F(Print, SoundStringsFillAnSfxAndPlayIt) {
  EXPECT_EQ(width_of("~a12s9l13i0v7x3c#1.e-<]c ok"), 8);
  const audio::Sfx sfx(12);
  EXPECT_EQ(audio::playing_sfx(0), 12);
  EXPECT_EQ(std::tuple(sfx.speed(), sfx.loop_start(), sfx.loop_end()), std::tuple(9, 1, 3));
  const audio::Note first = {.key = 13, .volume = 7, .effect = audio::Effect::kDrop};
  EXPECT_EQ(sfx.note(0).encode(), first.encode());
  EXPECT_EQ(sfx.note(1).volume, 0);
  EXPECT_EQ(sfx.note(2).key, 15);
  EXPECT_EQ(std::pair(sfx.note(3).key, sfx.note(3).volume), std::pair(24, 6));

  show("~a12");
  EXPECT_EQ(sfx.note(0).encode(), first.encode());
  EXPECT_EQ(width_of("~a" + std::string(audio::kNoteCount + 2, 'c')), 8);
  show("~ad");
  EXPECT_EQ(std::pair(audio::playing_sfx(1), audio::playing_sfx(2)), std::pair(63, 62));
}

TEST_F(Print, OutlinesCostDouble) {
  const auto cost = [](std::string_view spelling) {
    const int64_t before = lua::system_cycles();
    show(spelling);
    return lua::system_cycles() - before;
  };
  EXPECT_EQ(cost("ab") - cost("a"), 24);
  EXPECT_EQ(cost("~^o1ffab") - cost("~^o1ffa"), 48);
}

// The definition of plain text, a pixel at a time.
void print_by_pixels(std::string_view text, int32_t x, int32_t y, int32_t advance, int32_t height) {
  for (const uint8_t character : text) {
    const int32_t width = character < kFirstWide ? advance : advance + 4;
    for (int32_t row = 0; row < std::min(height, kGlyphSize); ++row) {
      for (int32_t column = 0; column < std::min(width, kGlyphSize); ++column) {
        const int32_t screen_x = x + column - camera_x();
        const int32_t screen_y = y + row - camera_y();
        if (is_lit(builtin_bitmap(character), column, row) &&
            clip_box().contains(screen_x, screen_y)) {
          set_pixel(screen_x, screen_y, draw_colour(ram[reg::kPen]));
        }
      }
    }
    x += width;
  }
}

TEST_F(Print, RunsOfPlainTextMatchThePixelByPixelDefinition) {
  std::mt19937 random(1);
  const auto between = [&](int32_t low, int32_t high) {
    return low + static_cast<int32_t>(random() % (high - low + 1));
  };
  for (int32_t trial = 0; trial < 2000; ++trial) {
    ram[reg::kPen] = between(0, 255);
    ram[reg::kDrawPalette + trial % kPaletteSize] = between(0, 31);
    write_u16(reg::kCameraX, between(-20, 20));
    write_u16(reg::kCameraY, between(-20, 20));
    ram[reg::kClipLeft] = between(0, 30);
    ram[reg::kClipRight] = between(90, 140);
    ram[reg::kClipTop] = between(0, 30);
    ram[reg::kClipBottom] = between(90, 140);
    // Narrow characters at their own advance have a path of their own.
    const bool is_narrow = trial % 2 == 0;
    std::string text(between(1, 40), ' ');
    std::generate(text.begin(), text.end(),
                  [&] { return between(kFirstPrintable, is_narrow ? kFirstWide - 1 : 255); });
    const int32_t x = between(-60, 130);
    const int32_t y = between(-10, 130);
    const int32_t advance = is_narrow ? kNarrowAdvance : between(0, 9);
    const int32_t height = between(0, 9);

    Byte* const screen = &ram[region::kScreen];
    std::generate_n(screen, kScreenBytes, [&] { return between(0, 255); });
    const std::vector<Byte> before(screen, screen + kScreenBytes);
    print_by_pixels(text, x, y, advance, height);
    const std::vector<Byte> expected(screen, screen + kScreenBytes);
    std::copy(before.begin(), before.end(), screen);
    print_at(p8scii("~^x" + std::to_string(advance) + "~^y" + std::to_string(height)) + text, x, y);
    ASSERT_TRUE(std::equal(expected.begin(), expected.end(), screen)) << trial;
  }
}

// A code that changes nothing sends the same text the long way.
TEST_F(Print, SimpleLinesEndAsOthersDo) {
  for (const std::string text : {"", "a", "a line that is wider than the screen"}) {
    for (const int32_t place : {INT16_MIN, -3, 20, INT16_MAX - 2}) {
      const auto outcome = [&](const std::string& spelling) {
        power_on();
        const int64_t before = lua::system_cycles();
        const Printed printed = show(spelling, place, place);
        const int64_t cycles = lua::system_cycles() - before - (spelling == text ? 0 : 24);
        return std::tuple(printed.right, printed.bottom, printed.delayed, cycles,
                          std::vector(ram, ram + kRamSize));
      };
      EXPECT_TRUE(outcome(text) == outcome("~F" + text)) << text << " at " << place;
    }
  }
}

TEST_F(Print, NarrowCharactersLeaveTheirGapBlank) {
  for (int32_t character = kFirstPrintable; character < kFirstWide; ++character) {
    EXPECT_EQ(builtin_bitmap(character) & ~Bitmap{0x07'0707'0707}, Bitmap{0}) << character;
  }
}

}  // namespace
}  // namespace cw::machine::text
