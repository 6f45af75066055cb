// A tally is a list of amounts, most of them zero, packed into a few bytes for each of the others.
//
// Each of those is two numbers: the distance from the index before, and the amount, doubled and
// with its sign in the lowest bit. A number is written seven bits to a byte, lowest first, with the
// top bit set in all but its last byte. The report's page reads the same bytes, in timeline.js.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cw::profiler {

inline constexpr uint8_t kMoreFollows = 0x80;

inline void append_number(uint64_t number, std::string& tally) {
  for (; number >= kMoreFollows; number /= kMoreFollows) {
    tally += static_cast<char>(number % kMoreFollows + kMoreFollows);
  }
  tally += static_cast<char>(number);
}

inline uint64_t take_number(std::string_view& tally) {
  uint64_t number = 0;
  for (uint64_t unit = 1;; unit *= kMoreFollows) {
    const uint8_t byte = tally.front();
    tally.remove_prefix(1);
    number += byte % kMoreFollows * unit;
    if (byte < kMoreFollows) return number;
  }
}

inline std::string pack(std::span<const int64_t> amounts) {
  std::string tally;
  size_t previous = 0;
  for (size_t index = 0; index < amounts.size(); ++index) {
    const int64_t amount = amounts[index];
    if (amount == 0) continue;
    append_number(index - previous, tally);
    append_number(2 * std::abs(amount) + (amount < 0 ? 1 : 0), tally);
    previous = index;
  }
  tally.shrink_to_fit();
  return tally;
}

// `amounts` grows if it has to.
inline void add_tally(std::string_view tally, std::vector<int64_t>& amounts) {
  for (size_t index = 0; !tally.empty();) {
    index += take_number(tally);
    const auto number = static_cast<int64_t>(take_number(tally));
    if (index >= amounts.size()) amounts.resize(index + 1);
    amounts[index] += number % 2 == 0 ? number / 2 : -(number / 2);
  }
}

}  // namespace cw::profiler
