// Sixteen bytes at a time, in the subset that SSE2, NEON and WebAssembly SIMD all do well.
//
// A palette has sixteen entries, so it fits in one vector and `lookup` applies it to sixteen
// pixels at once. Without vectors all of this still works, but slowly, so the hot loops each have a
// second form that works on 32-bit words and gives the same results. A few have more, in avx2/ and
// wide/.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#if defined(__aarch64__)
#include <arm_neon.h>
#endif

namespace cw::machine {

using std::ptrdiff_t;

static_assert(std::endian::native == std::endian::little, "wide lanes hold pixels left to right");

// CW_NO_VECTORS lets the tests reach the second forms on any machine.
#if (defined(__x86_64__) || defined(__aarch64__) || defined(__wasm_simd128__)) && \
    !defined(CW_NO_VECTORS)
inline constexpr bool kHasVectors = true;
#else
inline constexpr bool kHasVectors = false;
#endif

inline constexpr int32_t kVectorBytes = 16;

using U8x16 = uint8_t __attribute__((vector_size(kVectorBytes)));
using I8x16 = int8_t __attribute__((vector_size(kVectorBytes)));
using U16x8 = uint16_t __attribute__((vector_size(kVectorBytes)));
using I16x8 = int16_t __attribute__((vector_size(kVectorBytes)));
using U32x4 = uint32_t __attribute__((vector_size(kVectorBytes)));
using I32x4 = int32_t __attribute__((vector_size(kVectorBytes)));
using U64x2 = uint64_t __attribute__((vector_size(kVectorBytes)));

template <typename Lanes>
U8x16 as_bytes(Lanes lanes) {
  return std::bit_cast<U8x16>(lanes);
}

// Neither needs alignment.
template <typename T = U8x16>
T load(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <typename T>
void store(void* to, T value) {
  std::memcpy(to, &value, sizeof value);
}

inline U8x16 splat(int32_t byte) { return U8x16{} + static_cast<uint8_t>(byte); }

// The bits of `ones` where `mask` is set, and of `zeros` elsewhere.
template <typename T>
T blend(T mask, T ones, T zeros) {
  return zeros ^ ((zeros ^ ones) & mask);
}

inline U8x16 interleave_low(U8x16 a, U8x16 b) {
  return __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

inline U8x16 interleave_high(U8x16 a, U8x16 b) {
  return __builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15,
                                 31);
}

inline U8x16 low_halves(U8x16 a, U8x16 b) {
  return as_bytes(__builtin_shufflevector(std::bit_cast<U64x2>(a), std::bit_cast<U64x2>(b), 0, 2));
}

inline U8x16 high_halves(U8x16 a, U8x16 b) {
  return as_bytes(__builtin_shufflevector(std::bit_cast<U64x2>(a), std::bit_cast<U64x2>(b), 1, 3));
}

// The low byte of each 16-bit lane of `a`, then of `b`.
inline U8x16 even_bytes(U8x16 a, U8x16 b) {
  return __builtin_shufflevector(a, b, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
}

// The low half of each lane of `a`, then of `b`.
inline U16x8 narrow(U32x4 a, U32x4 b) {
  return __builtin_shufflevector(std::bit_cast<U16x8>(a), std::bit_cast<U16x8>(b), 0, 2, 4, 6, 8,
                                 10, 12, 14);
}

// Exchanges the rows and columns of eight vectors of eight lanes, by three perfect shuffles.
template <typename Lanes>
[[gnu::always_inline]] inline std::array<Lanes, 8> transposed(std::array<Lanes, 8> rows) {
#pragma GCC unroll 3
  for (int32_t round = 0; round < 3; ++round) {
    const std::array<Lanes, 8> old = rows;
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; ++i) {
      rows[2 * i] = __builtin_shufflevector(old[i], old[i + 4], 0, 8, 1, 9, 2, 10, 3, 11);
      rows[2 * i + 1] = __builtin_shufflevector(old[i], old[i + 4], 4, 12, 5, 13, 6, 14, 7, 15);
    }
  }
  return rows;
}

// Moves low nibbles up, given that the high ones are 0.
inline U8x16 to_high_nibbles(U8x16 bytes) { return as_bytes(std::bit_cast<U16x8>(bytes) << 4); }

// Each byte's high nibble where `high` is set, and its low nibble elsewhere.
inline U8x16 pick_nibbles(U8x16 bytes, U8x16 high) {
  const U8x16 picked = bytes & (high ^ 0x0f);
  return (picked | as_bytes(std::bit_cast<U16x8>(picked) >> 4)) & 0x0f;
}

inline constexpr uint16_t kAllLanes = 0xffff;

// A bit for each lane, given that each is all ones or all zeros.
inline uint16_t lane_bits(U8x16 lanes) {
#if defined(__x86_64__) && !defined(CW_NO_VECTORS)
  using Chars = char __attribute__((vector_size(kVectorBytes)));
  return static_cast<uint16_t>(__builtin_ia32_pmovmskb128(std::bit_cast<Chars>(lanes)));
#else
  // Each byte keeps its own bit, and the product adds them all up in the top one.
  const U64x2 bits = std::bit_cast<U64x2>(lanes) & 0x8040'2010'0804'0201;
  const auto sum = [](uint64_t bytes) { return bytes * 0x0101'0101'0101'0101 >> 56; };
  return static_cast<uint16_t>(sum(bits[0]) | sum(bits[1]) << 8);
#endif
}

// An index with this bit looks up 0. Any other index must be below 16.
inline constexpr uint8_t kNoIndex = 0x80;

inline U8x16 lookup_lanewise(U8x16 table, U8x16 indices) {
  U8x16 entries{};
#pragma GCC unroll 1
  for (int32_t lane = 0; lane < kVectorBytes; ++lane) {
    if (indices[lane] < kNoIndex) entries[lane] = table[indices[lane]];
  }
  return entries;
}

extern const bool kHasSsse3;  // Only on x86-64.

// Baseline x86-64 lacks SSSE3's byte shuffle, and so do some virtual machines.
inline bool has_fast_lookup() {
#if defined(__x86_64__)
  return kHasSsse3;
#else
  return true;
#endif
}

// A hot loop asks `has_fast_lookup()` once, and then runs a copy with `kChecked` false.
template <bool kChecked = true>
U8x16 lookup(U8x16 table, U8x16 indices) {
  if (kChecked && !has_fast_lookup()) [[unlikely]] {
    return lookup_lanewise(table, indices);
  }
#if defined(__aarch64__)
  return vqtbl1q_u8(table, indices);
#elif defined(__wasm_simd128__)
  return as_bytes(
      __builtin_wasm_swizzle_i8x16(std::bit_cast<I8x16>(table), std::bit_cast<I8x16>(indices)));
#elif defined(__x86_64__)
  // Assembly, because the intrinsic cannot be inlined into a caller that is built for the baseline.
  asm volatile("pshufb %1, %0" : "+x"(table) : "x"(indices));
  return table;
#else
  return lookup_lanewise(table, indices);
#endif
}

}  // namespace cw::machine
