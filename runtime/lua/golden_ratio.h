// 2^64 and 2^32 divided by the golden ratio. Multiplying by one spreads keys that are close
// together over the top bits of the product. Stored hashes depend on them.
#pragma once

#include <cstdint>

namespace cw {

inline constexpr uint64_t kGoldenRatio64 = 0x9e3779b97f4a7c15;
inline constexpr uint32_t kGoldenRatio32 = kGoldenRatio64 >> 32;

}  // namespace cw
