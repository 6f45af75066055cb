#include "runtime/machine/graphics/texture.h"

#include "runtime/lua/cycles.h"
#include "runtime/machine/state.h"

namespace cw::machine {
namespace {

// Finds the sprite at a place in the map that is given in texels.
class Cells {
 public:
  explicit Cells(int32_t layers) : layers_(layers) {}

  // Null if nothing is drawn there.
  const Byte* sprite_at(int32_t u, int32_t v) const {
    const int32_t x = (u >> 3 & cell_mask(reg::kTlineWrapX)) + ram[reg::kTlineOffsetX];
    const int32_t y = (v >> 3 & cell_mask(reg::kTlineWrapY)) + ram[reg::kTlineOffsetY];
    const bool inside = map_.contains(x, y);
    if (!inside && !has_feature(kFeatureOutsideValues)) return nullptr;
    const int32_t tile = ram[inside ? map_.address(x, y) : reg::kOutsideMap];
    if (tile == 0 && !has_feature(kFeatureDrawTileZero)) return nullptr;
    if (layers_ != 0 && (sprite_flags(tile) & layers_) == 0) return nullptr;
    return sheet_ + kSpriteOffsets[tile];
  }

 private:
  MapLayout map_ = has_default_map() ? kDefaultMap : map_layout();
  const Byte* sheet_ = mapped_sheet();
  int32_t layers_;
};

// Calls `visit` for each pixel with its entry in the draw palette, or with kTransparent.
template <typename Visit>
[[gnu::always_inline]] inline void sample(TextureWalk walk, int32_t count, int32_t layers,
                                          Visit visit) {
  const Cells cells(layers);
  const int32_t precision = state.tline_precision;
  int32_t u = walk.u.raw() >> precision;
  int32_t v = walk.v.raw() >> precision;
  const Byte* sprite = cells.sprite_at(u, v);
  while (true) {
    const auto texel = [&] { return nibble_of(sprite[pixel_offset(u & 7, v & 7)], u); };
    visit(sprite == nullptr ? kTransparent : ram[reg::kDrawPalette + texel()]);
    if (--count == 0) return;
    walk.u = walk.u + walk.step_u;
    walk.v = walk.v + walk.step_v;
    const int32_t moved = (u ^ walk.u.raw() >> precision) | (v ^ walk.v.raw() >> precision);
    u = walk.u.raw() >> precision;
    v = walk.v.raw() >> precision;
    if (moved >> 3 != 0) sprite = cells.sprite_at(u, v);
  }
}

void plot(Byte* screen, int32_t x, int32_t y, int32_t colour) {
  if (sprites_are_patterned()) {
    const bool is_one = (pattern_row(y) >> (x & 3) * 4 & 1) != 0;
    if (is_one && (ram[reg::kFillFlags] & kFillTransparent) != 0) return;
    colour = ram[reg::kSecondaryPalette + colour] >> (is_one ? 4 : 0);
  }
  Byte& pair = screen[pixel_offset(x, y)];
  set_nibble(pair, x, blend(write_mask(), colour & read_mask(), nibble_of(pair, x)));
}

// All texels are read before any is drawn, so the screen may be its own sheet.
[[gnu::noinline]] void draw_in_any_state(const LineWalk& line, const TextureWalk& walk,
                                         int32_t layers) {
  std::array<uint8_t, kScreenSide> entries;
  uint8_t* next = entries.data();
  sample(walk, line.count(), layers, [&](int32_t entry) { *next++ = entry; });
  Byte* const screen = mapped_screen();
  for (int32_t i = 0; i < line.count(); ++i) {
    if ((entries[i] & kAnyTransparent) == 0) plot(screen, line.x(i), line.y(i), entries[i]);
  }
}

}  // namespace

void draw_texture_pixelwise(const LineWalk& line, const TextureWalk& whole_walk, int32_t layers) {
  const int32_t count = line.count();
  if (count == 0) return;
  lua::charge_system(kCyclesPerTexel * count);
  const TextureWalk walk = walk_from(whole_walk, line.first_number(), line.number_step());

  // The usual line is level or upright, and so a constant step in nibbles of the screen.
  const int32_t x = line.x(0);
  const int32_t y = line.y(0);
  const bool is_level = line.y(count - 1) == y && line.x(count - 1) == x + count - 1;
  const bool is_upright = line.x(count - 1) == x && line.y(count - 1) == y + count - 1;
  const bool is_plain = ram[reg::kBitplanes] == kAllBitplanes && !sprites_are_patterned();
  if (!(is_level || is_upright) || !is_plain || mapped_sheet() == mapped_screen()) {
    return draw_in_any_state(line, walk, layers);
  }
  Byte* const screen = mapped_screen();
  const int32_t step = is_level ? 1 : kScreenSide;
  int32_t nibble = y * kScreenSide + x;
  sample(walk, count, layers, [&](int32_t entry) {
    if (entry < kPaletteSize) set_nibble(screen[nibble >> 1], nibble, entry);
    nibble += step;
  });
}

}  // namespace cw::machine
