// How a table that is rehashed divides its keys between its array part and its hash part.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>

#include "runtime/lua/hash_part.h"
#include "runtime/lua/value.h"

namespace cw::lua {

inline bool is_index(Value key) {
  return key.is_number() && key.number().is_whole() && key.number().raw() > 0;
}

// Counts keys to choose an array size, which is a power of two.
class KeyCensus {
 public:
  void count(Value key) {
    ++total_;
    if (!is_index(key)) return;
    const int power = std::bit_width(static_cast<uint32_t>(key.number().to_int() - 1));
    ++up_to_power_[power];
    powers_used_ |= 1U << power;
  }

  void count_nodes(std::span<const HashPart::Node> nodes) {
    for (const HashPart::Node& node : nodes) {
      if (node.value.is_nil()) {
        has_removed_keys_ = true;
      } else {
        count(node.key);
      }
    }
  }

  // If the array is known to be `dense_length` values and then nils, it need not be read.
  void count_array(std::span<const Value> array, std::optional<size_t> dense_length) {
    const size_t used = dense_length.value_or(array.size());
    size_t start = 0;
    for (size_t power = 0; start < used; ++power) {
      const size_t end = std::min(size_t{1} << power, used);
      const auto holes =
          dense_length ? 0 : std::count(array.begin() + start, array.begin() + end, nil);
      const auto keys = static_cast<uint32_t>(end - start - holes);
      up_to_power_[power] += keys;
      total_ += keys;
      if (keys != 0) powers_used_ |= 1U << power;
      start = end;
    }
  }

  bool has_indices() const { return powers_used_ != 0; }
  bool has_removed_keys() const { return has_removed_keys_; }

  // The largest power of two that has a key in its upper half, and is either no more than
  // `always_up_to` or has more than one key for every `slots_for_a_key` slots.
  uint32_t best_array_size(uint32_t slots_for_a_key, uint32_t always_up_to = 0) const {
    uint32_t best = 0;
    uint32_t keys = 0;
    for (uint32_t left = powers_used_; left != 0; left &= left - 1) {
      const int power = std::countr_zero(left);
      const uint32_t size = 1U << power;
      keys += up_to_power_[power];
      if (keys > size / slots_for_a_key || size <= always_up_to) best = size;
    }
    return best;
  }

  uint32_t keys_beyond(uint32_t power_of_two) const {
    uint32_t beyond = total_;
    for (uint32_t power = 0; 1U << power <= power_of_two; ++power) {
      beyond -= up_to_power_[power];
    }
    return beyond;
  }

 private:
  std::array<uint32_t, 16> up_to_power_{};
  uint32_t powers_used_ = 0;  // A bit for each entry of `up_to_power_` that is not zero.
  uint32_t total_ = 0;
  bool has_removed_keys_ = false;
};

}  // namespace cw::lua
