#include "runtime/lua/string.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <vector>

#include "runtime/lua/block.h"
#include "runtime/lua/heap.h"

namespace cw::lua {
namespace {

constexpr size_t kWord = sizeof(uint64_t);

// Open addressing with linear probing. The hashes stand apart, so that a probe for a new string,
// which is the usual one, touches neither the pointers nor any other string.
class InternTable {
 public:
  void clear(size_t capacity) {
    hashes_.assign(capacity, kFree);
    strings_.resize(capacity);
    count_ = 0;
  }

  String* find_or_add(String* candidate) {
    const size_t mask = hashes_.size() - 1;
    size_t at = candidate->hash() & mask;
    for (; hashes_[at] != kFree; at = (at + 1) & mask) {
      if (hashes_[at] == candidate->hash() && strings_[at]->text() == candidate->text()) {
        return strings_[at];
      }
    }
    hashes_[at] = candidate->hash();
    strings_[at] = candidate;
    if (++count_ * 2 > hashes_.size()) rebuild(hashes_.size() * 2, [](String*) { return true; });
    return candidate;
  }

  template <typename Predicate>
  void rebuild(size_t capacity, Predicate keeps) {
    std::vector<String*> kept;
    for (size_t at = 0; at < hashes_.size(); ++at) {
      if (hashes_[at] != kFree && keeps(strings_[at])) kept.push_back(strings_[at]);
    }
    clear(capacity);
    for (String* string : kept) {
      find_or_add(string);
    }
  }

  // Room for as many strings as there are now, garbage included: the next cycle will be similar.
  size_t fitting_capacity() const { return std::bit_ceil(count_ * 2 + 1); }

 private:
  static constexpr uint32_t kFree = 0;

  std::vector<uint32_t> hashes_;
  std::vector<String*> strings_;
  size_t count_ = 0;
};

InternTable interned;

// Reads whole words: a string's cell is padded with zeros. The result is never zero.
uint32_t hash_padded(const char* bytes, uint32_t size) {
  constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  uint64_t hash = size;
  for (size_t at = 0; at < size; at += kWord) {
    uint64_t word = 0;
    std::memcpy(&word, bytes + at, kWord);
    hash = (std::rotl(hash, 29) ^ word) * kGoldenRatio;
  }
  hash = (hash ^ hash >> 32) * kGoldenRatio;
  return static_cast<uint32_t>(hash >> 32) | 1U << 31;
}

}  // namespace

String* String::intern() {
  hash_ = hash_padded(bytes(), size_);
  return interned.find_or_add(this);
}

String* String::from(std::string_view text) {
  if (text.size() == 1) return from_byte(static_cast<uint8_t>(text.front()));
  String* string = reserve(text.size());
  std::ranges::copy(text, string->bytes());
  return string->intern();
}

void String::reset_all() {
  interned.clear(1024);
  for (int byte = 0; byte < 256; ++byte) {
    String* string = reserve(1);
    string->bytes()[0] = static_cast<char>(byte);
    single_bytes_[byte] = string->intern();
  }
}

void String::mark_permanent() {
  for (const String* string : single_bytes_) {
    heap::mark(string);
  }
}

void String::forget_unmarked() { interned.rebuild(interned.fitting_capacity(), heap::is_marked); }

}  // namespace cw::lua
