#include "runtime/machine/graphics/octet_ink.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "runtime/machine/graphics/sprite_ink.h"

namespace cw::machine {
namespace {

// A table's byte for each of eight texels, split into its two nibbles.
struct Entries {
  Octet low;
  Octet high;
};

[[gnu::always_inline]] inline Entries look_up(const Byte* table, Octet texels) {
  const auto every_other = [&](Octet indices) {
    return Octet{table[indices & 0xf]} | Octet{table[indices >> 8 & 0xf]} << 8 |
           Octet{table[indices >> 16 & 0xf]} << 16 | Octet{table[indices >> 24 & 0xf]} << 24;
  };
  const Octet even = every_other(texels);
  const Octet odd = every_other(texels >> 4);
  return {blend(kEvenPixels, even, odd << 4), blend(kEvenPixels, even >> 4, odd)};
}

// A draw palette is "keyed" if it changes no colour and has at most one that is transparent, its
// key.
constexpr int32_t kNoKey = -1;
constexpr int32_t kNotKeyed = -2;

int32_t key_of_palette() {
  constexpr uint32_t kFirstFourColours = 0x0302'0100;
  constexpr uint32_t kOnePerByte = 0x0101'0101;
  int32_t key = kNoKey;
#pragma GCC unroll 4
  for (int32_t first = 0; first < kPaletteSize; first += kOctetBytes) {
    const uint32_t changes =
        load_octet(&ram[reg::kDrawPalette + first]) ^ (kFirstFourColours + first * kOnePerByte);
    if (changes == 0) continue;
    const int32_t byte = std::countr_zero(changes) / 8;
    if (key != kNoKey || changes != uint32_t{kTransparent} << 8 * byte) return kNotKeyed;
    key = first + byte;
  }
  return key;
}

}  // namespace

OctetInk::OctetInk()
    : readable_(read_mask() * kOnePerPixel), writable_(write_mask() * kOnePerPixel) {
  draw_column_ = draw_column_as<Kind::kRecoloured, false>;
  if (sprites_are_patterned()) {
    kind_ = Kind::kPatterned;
    draw_column_ = draw_column_as<Kind::kPatterned, false>;
  } else if (const int32_t key = key_of_palette(); key != kNotKeyed && readable_ == kWholeOctet) {
    kind_ = Kind::kKeyed;
    draw_column_ = draw_column_as<Kind::kKeyed, false>;
    key_ = (key & kColourMask) * kOnePerPixel;
    opaque_ = key == kNoKey ? kWholeOctet : 0;
  }
}

// The first texel goes to (x, y).
template <OctetInk::Kind kKind>
[[gnu::always_inline]] inline OctetInk::Paint OctetInk::shade(Octet texels, int32_t x,
                                                              int32_t y) const {
  if (kKind == Kind::kKeyed) return {nonzero_pixels((texels ^ key_) | opaque_), texels};
  if (texels == 0 && (ram[reg::kDrawPalette] & kAnyTransparent) != 0) return {0, 0};
  const Entries entries = look_up(&ram[reg::kDrawPalette], texels);
  const Octet mask = ~nonzero_pixels(entries.high);
  if (kKind == Kind::kRecoloured) return {mask, entries.low & readable_};

  const Entries pairs = look_up(&ram[reg::kSecondaryPalette], entries.low);
  const Octet ones = std::rotr(tile_octet(pattern_row(y), 0), (x & 3) * 4);
  const Octet hidden = (ram[reg::kFillFlags] & kFillTransparent) != 0 ? ones : 0;
  return {mask & ~hidden, blend(ones, pairs.high, pairs.low) & readable_};
}

// Each row is shaded once, and then falls on one octet of the screen or across two. An octet with
// nothing to paint may be off the screen, so it is not touched.
template <OctetInk::Kind kKind, bool kMirrored>
void OctetInk::draw_column_as(const OctetInk& shared_ink, const Column& column) {
  const OctetInk ink = shared_ink;
  const auto [first_source, source_step, x, top, bottom, unmasked_coverage] = column;
  const Octet coverage = unmasked_coverage & ink.writable_;
  const int32_t shift = (x & 7) * 4;
  const Octet in_first_octet = kWholeOctet << shift;
  int32_t source = 0;
  int32_t target = top * kRowBytes + octet_at(x);
  for (int32_t y = top; y < bottom; ++y, source += source_step, target += kRowBytes) {
    const Octet texels = load_octet(first_source + source);
    const Paint paint = ink.shade<kKind>(kMirrored ? mirrored(texels) : texels, x, y);
    const Octet mask = std::rotl(paint.mask & coverage, shift);
    const Octet colours = std::rotl(paint.colours, shift);
    if (const Octet first = mask & in_first_octet; first != 0) {
      paint_octet(ink.screen_ + target, first, colours);
    }
    if (const Octet second = mask & ~in_first_octet; second != 0) {
      paint_octet(ink.screen_ + (target + kOctetBytes), second, colours);
    }
  }
}

// Works down each octet of the screen, so that an enlarged row is gathered only once.
template <OctetInk::Kind kKind>
void OctetInk::draw_scaled(const Byte* sheet, const Axis& columns, const Axis& rows) const {
  const int32_t step = columns.step;
  for (int32_t x = columns.first & -kOctetPixels; x < columns.end; x += kOctetPixels) {
    const int32_t left = std::max(x, columns.first);
    const int32_t right = std::min(x + kOctetPixels, columns.end);
    const Octet coverage = pixels_between(x, left, right) & writable_;
    const int32_t last_position = columns.position_at(right - 1);
    const Byte* gathered = nullptr;
    Octet texels = 0;
    Paint paint{};
    for (int32_t y = rows.first; y < rows.end; ++y) {
      const Byte* const source = sheet + rows.texel_at(y) * kRowBytes;
      const bool is_new = source != std::exchange(gathered, source);
      if (is_new) {
        int32_t position = last_position;
        for (int32_t count = right - left; count > 0; --count, position -= step) {
          const int32_t texel = position >> Fixed::kFractionBits;
          texels = texels << 4 | nibble_of(source[texel >> 1], texel);
        }
        texels <<= (left - x) * 4;
      }
      if (is_new || kKind == Kind::kPatterned) paint = shade<kKind>(texels, x, y);
      paint_octet(screen_ + y * kRowBytes + octet_at(x), paint.mask & coverage, paint.colours);
    }
  }
}

template <OctetInk::Kind kKind>
void OctetInk::draw_as(const Byte* sheet, const Axis& columns, const Axis& rows) const {
  if (!columns.is_unscaled() || !rows.is_unscaled())
    return draw_scaled<kKind>(sheet, columns, rows);

  const bool is_mirrored = columns.step < 0;
  const Byte* const source_row = sheet + rows.texel_at(rows.first) * kRowBytes;
  const int32_t texel = columns.texel_at(columns.first);
  int32_t source = octet_at(texel);
  for (int32_t x = columns.first - ((is_mirrored ? ~texel : texel) & 7); x < columns.end;
       x += kOctetPixels) {
    const Column column = {source_row + source,
                           rows.step < 0 ? -kRowBytes : kRowBytes,
                           x,
                           rows.first,
                           rows.end,
                           pixels_between(x, columns.first, columns.end)};
    (is_mirrored ? draw_column_as<kKind, true> : draw_column_as<kKind, false>)(*this, column);
    source += is_mirrored ? -kOctetBytes : kOctetBytes;
  }
}

void OctetInk::draw(const Byte* sheet, const Axis& columns, const Axis& rows) const {
  switch (kind_) {
    case Kind::kKeyed:
      return draw_as<Kind::kKeyed>(sheet, columns, rows);
    case Kind::kRecoloured:
      return draw_as<Kind::kRecoloured>(sheet, columns, rows);
    case Kind::kPatterned:
      return draw_as<Kind::kPatterned>(sheet, columns, rows);
  }
}

}  // namespace cw::machine
