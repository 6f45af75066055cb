// An "octet" is eight pixels in a 32-bit word, which is how a machine without vectors draws.
//
// The leftmost pixel is the lowest nibble. A "coverage" has all ones in the nibbles to be painted.
// Octets of the screen and of the sheet are always read and written at aligned addresses.
#pragma once

#include <cstdint>

#include "runtime/machine/memory.h"
#include "runtime/machine/vector.h"

namespace cw::machine {

using Octet = uint32_t;

inline constexpr int32_t kOctetPixels = 8;
inline constexpr int32_t kOctetBytes = 4;
inline constexpr Octet kWholeOctet = ~Octet{0};
inline constexpr Octet kOnePerPixel = 0x1111'1111;
inline constexpr Octet kEvenPixels = 0x0f0f'0f0f;

inline Octet load_octet(const Byte* at) {
  return load<Octet>(__builtin_assume_aligned(at, kOctetBytes));
}

inline void store_octet(Byte* at, Octet pixels) {
  store(__builtin_assume_aligned(at, kOctetBytes), pixels);
}

inline void paint_octet(Byte* at, Octet coverage, Octet colours) {
  store_octet(at, blend(coverage, colours, load_octet(at)));
}

// The first byte, in its row, of the octet that holds pixel x.
inline int32_t octet_at(int32_t x) { return (x >> 3) * kOctetBytes; }

// Coverages within the octet that holds pixel x. Both include x.
inline Octet pixels_from(int32_t x) { return kWholeOctet << (x & 7) * 4; }
inline Octet pixels_up_to(int32_t x) { return kWholeOctet >> (~x & 7) * 4; }

// The coverage of [left, right) within the octet that starts at pixel `start`. They must overlap.
inline Octet pixels_between(int32_t start, int32_t left, int32_t right) {
  return (left > start ? pixels_from(left - start) : kWholeOctet) &
         (right < start + kOctetPixels ? pixels_up_to(right - 1 - start) : kWholeOctet);
}

inline Octet nonzero_pixels(Octet pixels) {
  pixels |= pixels >> 2;
  return ((pixels | pixels >> 1) & kOnePerPixel) * 0xf;
}

inline Octet mirrored(Octet pixels) {
  pixels = __builtin_bswap32(pixels);
  return (pixels & kEvenPixels) << 4 | (pixels >> 4 & kEvenPixels);
}

// The pixels in [left, right) of a row. There must be at least one.
class OctetSpan {
 public:
  OctetSpan(int32_t left, int32_t right)
      : first_(octet_at(left)),
        last_(octet_at(right - 1)),
        head_(pixels_from(left)),
        tail_(pixels_up_to(right - 1)) {}

  [[gnu::always_inline]] void paint(Byte* row, Octet mask, Octet colours) const {
    if (first_ == last_) return paint_octet(row + first_, mask & head_ & tail_, colours);
    Byte* const last = row + last_;
    paint_octet(row + first_, mask & head_, colours);
    paint_octet(last, mask & tail_, colours);
    if (mask == kWholeOctet) {
      for (Byte* at = row + first_ + kOctetBytes; at != last; at += kOctetBytes) {
        store_octet(at, colours);
      }
    } else {
      for (Byte* at = row + first_ + kOctetBytes; at != last; at += kOctetBytes) {
        paint_octet(at, mask, colours);
      }
    }
  }

 private:
  int32_t first_;
  int32_t last_;
  Octet head_;
  Octet tail_;
};

}  // namespace cw::machine
