#include "runtime/machine/avx2/avx2.h"

#if CW_BUILDS_WIDE

#include "runtime/machine/avx2/half_row.h"
#include "runtime/machine/display.h"

namespace cw::machine::avx2 {
namespace {

CW_AVX2 void colour_row(const uint8_t* packed, U8x32 palette, uint8_t* colours) {
#pragma GCC unroll 2
  for (ptrdiff_t at = 0; at < kRowBytes; at += kHalfBytes) {
    const auto quarters = U64x4(load_half(packed + at));
    // Interleaving stays within each part, so the middle quarters change places first.
    const auto pairs = U8x32(__builtin_shufflevector(quarters, quarters, 0, 2, 1, 3));
    const auto left = __m256i(pick_bytes(palette, pairs & kColourMask));
    const auto right = __m256i(pick_bytes(palette, pairs >> 4));
    store_half(colours + 2 * at, U8x32(_mm256_unpacklo_epi8(left, right)));
    store_half(colours + 2 * at + kHalfBytes, U8x32(_mm256_unpackhi_epi8(left, right)));
  }
}

// The empty assembly leaves the colours in memory and the lanes in ordinary registers. Clang would
// otherwise keep both in vectors, which takes twice as long.
void add_row(const uint8_t* colours, Hash::Lanes& lanes) {
  asm("" : "+r"(colours));
#pragma GCC unroll 4
  for (size_t block = 0; block < kScreenSide; block += Hash::Lanes::kBlockSize) {
    lanes.add_block(colours + block);
  }
#pragma GCC unroll 4
  for (uint64_t& lane : lanes.states) {
    asm("" : "+r"(lane));
  }
}

CW_AVX2 bool are_equal_bands(const uint8_t* copy, const Byte* screen) {
  U8x32 differences = {};
#pragma GCC unroll 16
  for (ptrdiff_t at = 0; at < kBandBytes; at += kHalfBytes) {
    differences |= load_half(copy + at) ^ load_half(screen + at);
  }
  return _mm256_testz_si256(__m256i(differences), __m256i(differences)) != 0;
}

}  // namespace

CW_AVX2 int32_t refresh_copy(uint8_t* copy) {
  const Byte* const screen = &ram[region::kScreen];
  ptrdiff_t at = 0;
#pragma GCC unroll 1
  while (at < kScreenBytes && are_equal_bands(copy + at, screen + at)) {
    at += kBandBytes;
  }
  const auto kept = static_cast<int32_t>(at / kBandBytes);
  // At this size `memcpy` uses a string instruction, which is slow to start.
  for (; at < kScreenBytes; at += kBandBytes) {
#pragma GCC unroll 16
    for (ptrdiff_t i = 0; i < kBandBytes; i += kHalfBytes) {
      store_half(copy + at + i, load_half(screen + at + i));
    }
  }
  return kept;
}

// Each row is coloured while the hash waits for the multiplications of the row before.
CW_AVX2 void hash_bands(std::span<const uint8_t> packed, U8x16 palette, Hash::Lanes* lanes) {
  const U8x32 table = in_both_parts(palette);
  alignas(kRowBytes) uint8_t even_row[kScreenSide];
  alignas(kRowBytes) uint8_t odd_row[kScreenSide];
  Hash::Lanes sums = *lanes;
  colour_row(packed.data(), table, even_row);
  for (size_t at = kRowBytes;; at += kRowBytes) {
    colour_row(&packed[at], table, odd_row);
    add_row(even_row, sums);
    at += kRowBytes;
    if (at == packed.size()) break;
    colour_row(&packed[at], table, even_row);
    add_row(odd_row, sums);
    if (at % kBandBytes == 0) *++lanes = sums;
  }
  add_row(odd_row, sums);
  *++lanes = sums;
}

}  // namespace cw::machine::avx2

#endif
