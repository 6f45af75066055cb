// The constants of "pxa", the console's present compression, for reading it and for writing it.
//
// After the header comes a stream of bits, lowest first, that holds three sorts of item. A literal
// is an index into the bytes by most recent use, in fewer bits the nearer the front. A copy is a
// distance, in one of three widths, and a count. A raw block is plain bytes, up to a zero.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace cw::cart::pxa {

inline constexpr std::string_view kSignature = {"\0pxa", 4};

using RecentBytes = std::array<uint8_t, 256>;
inline constexpr int kNarrowestIndexBits = 4;

inline constexpr int kNearBits = 5;
inline constexpr int kMiddleBits = 10;
inline constexpr int kFarBits = 15;

inline constexpr size_t kShortestCopy = 3;
inline constexpr int kCountBits = 3;
inline constexpr uint32_t kCountGoesOn = 7;

}  // namespace cw::cart::pxa
