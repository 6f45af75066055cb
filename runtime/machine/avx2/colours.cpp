#include "runtime/machine/avx2/avx2.h"

#if CW_BUILDS_WIDE

#include "runtime/machine/avx2/half_row.h"

namespace cw::machine::avx2 {

CW_AVX2 void look_up_colours(std::span<const uint8_t> packed, U8x16 palette, uint8_t* colours) {
  const U8x32 table = in_both_parts(palette);
  for (size_t row = 0; row < packed.size(); row += kRowBytes) {
#pragma GCC unroll 2
    for (size_t at = row; at < row + kRowBytes; at += kHalfBytes) {
      // Interleaving stays within each part, so the middle quarters change places first.
      const auto quarters = U64x4(load_half(&packed[at]));
      const auto pairs = U8x32(__builtin_shufflevector(quarters, quarters, 0, 2, 1, 3));
      const auto left = __m256i(pick_bytes(table, pairs & kColourMask));
      const auto right = __m256i(pick_bytes(table, pairs >> 4));
      store_half(colours + 2 * at, U8x32(_mm256_unpacklo_epi8(left, right)));
      store_half(colours + 2 * at + kHalfBytes, U8x32(_mm256_unpackhi_epi8(left, right)));
    }
  }
}

}  // namespace cw::machine::avx2

#endif
