#include "runtime/lua/string.h"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "runtime/lua/chunk.h"
#include "runtime/lua/numerals.h"
#include "runtime/lua/string_table.h"

namespace cw::lua {
namespace {

// Most strings are so short that a call of `memcmp` would take longer than this.
bool are_equal(std::string_view padded, std::string_view other) {
  const size_t size = padded.size();
  if (size != other.size() || size - 1 >= 2 * kWordSize) return padded == other;
  const size_t last = (size - 1) / kWordSize * kWordSize;
  return word_at(padded, 0) == word_at(other, 0) && word_at(padded, last) == word_at(other, last);
}

}  // namespace

uint32_t String::hash_in_series(std::string_view padded) {
  uint64_t hash = padded.size();
#pragma GCC unroll 1
  for (size_t at = 0; at < padded.size(); at += kWordSize) {
    hash = mix_hash(hash, word_at(padded, at));
  }
  return finish_hash(hash);
}

// Independent lanes let the multiplications overlap. The last block may overlap the one before.
uint32_t String::hash_of(std::string_view padded) {
  if (padded.size() < kLong) return hash_in_series(padded);
  uint64_t lanes[] = {padded.size(), 1, 2, 3, 4, 5};
  const auto mix_block = [&](size_t at) {
#pragma GCC unroll 6
    for (uint64_t& lane : lanes) {
      lane = mix_hash(lane, word_at(padded, at));
      at += kWordSize;
    }
  };
  const size_t last = padded.size() - sizeof lanes;
  for (size_t at = 0; at < last; at += sizeof lanes) {
    mix_block(at);
  }
  mix_block(last);
  return finish_hash(std::accumulate(std::begin(lanes), std::end(lanes), uint64_t{0}, mix_hash));
}

[[gnu::always_inline]] inline String* String::become_interned(uint32_t hash) {
  string_table::make_room_for_one();
  hash_ = hash;
  string_table::add(this);
  return this;
}

String* String::intern() {
  if (!kSmallMachine && skipped_ != 0) trim(text());
  const std::string_view own = unskipped_text();
  if (own.size() == 1) return from_byte(static_cast<uint8_t>(own.front()));
  const uint32_t hash = is_long() ? hash_of(own) : hash_in_series(own);
  String* const known = string_table::find(hash, [&](const String& each) {
    return each.hash_ == hash && are_equal(each.unskipped_text(), own);
  });
  return known != nullptr ? known : become_interned(hash);
}

[[gnu::noinline]] String* String::new_from_word(TextStart text, uint32_t hash) {
  String* const string = reserve(static_cast<size_t>(text.size));
  store_word(string->bytes(), text.word);
  return string->become_interned(hash);
}

String* String::from_word(TextStart text) {
  if (text.size == 0) return string_of(Name::kNone).string();
  if (text.size == 1) return from_byte(static_cast<uint8_t>(text.word));
  const uint32_t hash = finish_hash(mix_hash(text.size, text.word));
  String* const known = string_table::find(hash, [&](const String& each) {
    return each.size_ == text.size && each.start().word == text.word;
  });
  return known != nullptr ? known : new_from_word(text, hash);
}

String* String::from_part(std::string_view part) {
  if (part.empty() || part.size() > kWordSize) return from(part);
  const uint64_t kept = UINT64_MAX >> ((kWordSize - part.size()) * kByteBits);
  return from_word({word_at(part, 0) & kept, part.size()});
}

String* String::from_number(Fixed number) {
  const TextStart start = Numeral::start_of(number);
  return start.fits_in_word() ? from_word(start) : from(Numeral(number).text());
}

String* String::from(std::string_view text) {
  if (text.size() == 1) return from_byte(static_cast<uint8_t>(text.front()));
  String* string = reserve(text.size());
  if (!text.empty()) std::memcpy(string->bytes(), text.data(), text.size());
  return string->intern();
}

void String::trim(std::string_view kept) {
  const auto dropped = static_cast<uint32_t>(skipped_ + size_ - kept.size());
  skipped_ = 0;
  size_ = static_cast<uint32_t>(kept.size());
  hash_ += dropped;
  std::memmove(bytes(), kept.data(), kept.size());
  if (dropped - 1 < kWordSize) {
    store_word(bytes() + kept.size(), 0);  // This may reach into the padding.
  } else {
    std::memset(bytes() + kept.size(), 0, dropped);
  }
}

}  // namespace cw::lua
