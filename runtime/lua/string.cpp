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

// Open addressing with linear probing, at most half full. A bucket has the hash, so a probe for a
// new string, which is the usual one, touches no other string. The strings are also listed in the
// order of their birth, so that a collection visits them in the order of their memory.
class InternTable {
 public:
  void clear() {
    strings_.clear();
    rebuild(kLeastBuckets);
  }

  String* find_or_add(String* candidate) {
    const size_t mask = buckets_.size() - 1;
    size_t at = candidate->hash() & mask;
    for (; buckets_[at].hash != kFree; at = (at + 1) & mask) {
      if (buckets_[at].hash != candidate->hash()) continue;
      String* known = strings_[buckets_[at].index];
      if (known->text() == candidate->text()) return known;
    }
    buckets_[at] = {candidate->hash(), static_cast<uint32_t>(strings_.size())};
    strings_.push_back(candidate);
    if (2 * strings_.size() > buckets_.size()) rebuild(2 * buckets_.size());
    return candidate;
  }

  void forget_unmarked() {
    // Room for as many as there are now, garbage included: the next cycle will be similar.
    const size_t bucket_count = std::bit_ceil(3 * strings_.size());
    std::erase_if(strings_, [](const String* string) { return !heap::is_marked(string); });
    rebuild(bucket_count);
  }

 private:
  static constexpr uint32_t kFree = 0;
  static constexpr size_t kLeastBuckets = 1024;

  struct Bucket {
    uint32_t hash;
    uint32_t index;
  };

  void rebuild(size_t bucket_count) {
    buckets_.assign(bucket_count, {});
    for (uint32_t index = 0; index < strings_.size(); ++index) {
      size_t at = strings_[index]->hash() & (bucket_count - 1);
      while (buckets_[at].hash != kFree) {
        at = (at + 1) & (bucket_count - 1);
      }
      buckets_[at] = {strings_[index]->hash(), index};
    }
  }

  std::vector<Bucket> buckets_;
  std::vector<String*> strings_;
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
  interned.clear();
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

void String::forget_unmarked() { interned.forget_unmarked(); }

}  // namespace cw::lua
