// A vector that holds a row of the screen or of the sheet, and how texels are painted on one.
//
// Only this folder may include it, and only if CW_BUILDS_WIDE. Every function that handles such a
// vector is marked CW_WIDE, since a flag for the whole file would also reach the inline functions
// that it shares with the rest of the program.
#pragma once

// GCC 12 warns of the vectors that this header leaves undefined on purpose.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <immintrin.h>
#pragma GCC diagnostic pop

#include <cstdint>

#include "runtime/machine/graphics/sprite_ink.h"
#include "runtime/machine/wide/wide.h"

#define CW_WIDE_FEATURES "popcnt,bmi,bmi2,avx512f,avx512bw,avx512vl,avx512vbmi,avx512vbmi2"

// These versions of Clang count the full width as a feature of its own.
#if defined(__clang__) && __clang_major__ >= 18 && __clang_major__ <= 21
#define CW_WIDE [[gnu::target(CW_WIDE_FEATURES ",evex512"), gnu::flatten]]
#else
#define CW_WIDE [[gnu::target(CW_WIDE_FEATURES), gnu::flatten]]
#endif

namespace cw::machine::wide {

// A lane for each octet (octet.h). The same vector also serves as 64 bytes.
using Row = uint32_t __attribute__((vector_size(kRowBytes)));
using RowBytes = uint8_t __attribute__((vector_size(kRowBytes)));

inline constexpr int32_t kRowLanes = kRowBytes / kOctetBytes;
inline constexpr Row kLaneNumbers = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
inline constexpr uint32_t kOnePerByte = 0x0101'0101;

CW_WIDE inline Row each_lane(uint32_t value) { return Row{} + value; }
CW_WIDE inline Row load_row(const void* from) { return Row(_mm512_loadu_si512(from)); }
CW_WIDE inline void store_row(void* to, Row row) { _mm512_storeu_si512(to, __m512i(row)); }

// The bytes 0 to 7 times `factor`, in each 64 bits.
CW_WIDE inline Row multiples_of(int64_t factor) {
  return Row(_mm512_set1_epi64(factor * 0x0706'0504'0302'0100));
}

// Sixteen bytes four times over, so that as a table it ignores all but an index's low nibble.
CW_WIDE inline Row table_of(U8x16 entries) { return Row(_mm512_broadcast_i32x4(__m128i(entries))); }

// The byte of `table` at the low six bits of each byte of `indices`.
CW_WIDE inline Row pick_bytes(Row table, Row indices) {
  return Row(_mm512_permutexvar_epi8(__m512i(indices), __m512i(table)));
}

// For each byte of `places`, the eight bits from that place on in the same 64 bits of `words`.
CW_WIDE inline Row pick_bits(Row words, Row places) {
  return Row(_mm512_multishift_epi64_epi8(__m512i(places), __m512i(words)));
}

// The bits of `ones` where `mask` is set, and of `zeros` elsewhere.
CW_WIDE inline Row blend_rows(Row mask, Row ones, Row zeros) {
  constexpr int kTruthTable = 0xca;
  return Row(_mm512_ternarylogic_epi32(__m512i(mask), __m512i(ones), __m512i(zeros), kTruthTable));
}

// The coverage of the pixels from x on, which is 0 to 128.
CW_WIDE inline Row coverage_from(int32_t x) {
  // The subtraction stops at 0, and a shift by a whole lane or more clears it.
  const Row first_bits = kLaneNumbers * (kOctetPixels * 4);
  const __m512i skipped = _mm512_subs_epu16(__m512i(each_lane(x * 4)), __m512i(first_bits));
  return Row(_mm512_sllv_epi32(__m512i(~Row{}), skipped));
}

CW_WIDE inline Row coverage_between(int32_t left, int32_t right) {
  return coverage_from(left) & ~coverage_from(right);
}

struct RowPaint {
  Row colours;
  Row mask;

  CW_WIDE void paint(Byte* pixels, Row coverage) const {
    store_row(pixels, blend_rows(mask & coverage, colours, load_row(pixels)));
  }
};

// A "shade" is a byte with a pixel's colour in its low nibble, and the bits that it writes in its
// high one. This packs the shades of a row's even pixels with those of its odd ones.
CW_WIDE inline RowPaint paint_of_shades(Row even, Row odd) {
  const Row low_nibbles = each_lane(kEvenPixels);
  return {blend_rows(low_nibbles, even, odd << 4), blend_rows(low_nibbles, even >> 4, odd)};
}

// The draw palette and its transparency, as a table of shades.
class RowInk {
 public:
  CW_WIDE RowInk() {
    const auto entries = RowBytes(table_of(load(&ram[reg::kDrawPalette])));
    shades_ = Row(entries < kPaletteSize ? entries | uint8_t{kAnyTransparent} : RowBytes{});
  }

  // Only the low nibble of each byte matters, here and below.
  CW_WIDE Row shades_of(Row texels) const { return pick_bytes(shades_, texels); }

  CW_WIDE RowPaint paint_for(Row even_texels, Row odd_texels) const {
    return paint_of_shades(shades_of(even_texels), shades_of(odd_texels));
  }

 private:
  Row shades_;
};

}  // namespace cw::machine::wide
