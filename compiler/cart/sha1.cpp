#include "compiler/cart/sha1.h"

#include <array>
#include <bit>
#include <cstdint>

namespace cw::cart {
namespace {

constexpr size_t kSha1BlockSize = 64;

using Sha1State = std::array<uint32_t, 5>;

void append_big_endian(std::string& bytes, uint64_t number, size_t size) {
  while (size-- > 0) {
    bytes += static_cast<char>(number >> (8 * size));
  }
}

std::array<uint32_t, 80> message_schedule(std::string_view block) {
  std::array<uint32_t, 80> words = {};
  for (size_t i = 0; i < kSha1BlockSize; ++i) {
    words[i / 4] = words[i / 4] << 8 | static_cast<uint8_t>(block[i]);
  }
  for (size_t i = 16; i < words.size(); ++i) {
    words[i] = std::rotl(words[i - 3] ^ words[i - 8] ^ words[i - 14] ^ words[i - 16], 1);
  }
  return words;
}

// The standard's function f, plus its constant K.
uint32_t round_function(size_t round, uint32_t b, uint32_t c, uint32_t d) {
  if (round < 20) return ((b & c) | (~b & d)) + 0x5a827999;
  if (round < 40) return (b ^ c ^ d) + 0x6ed9eba1;
  if (round < 60) return ((b & c) | (b & d) | (c & d)) + 0x8f1bbcdc;
  return (b ^ c ^ d) + 0xca62c1d6;
}

void hash_block(Sha1State& state, std::string_view block) {
  const std::array<uint32_t, 80> words = message_schedule(block);
  Sha1State working = state;
  for (size_t round = 0; round < words.size(); ++round) {
    const auto [a, b, c, d, e] = working;
    const uint32_t mixed = std::rotl(a, 5) + round_function(round, b, c, d) + e + words[round];
    working = {mixed, a, std::rotl(b, 30), c, d};
  }
  for (size_t i = 0; i < state.size(); ++i) {
    state[i] += working[i];
  }
}

}  // namespace

std::string sha1(std::string_view message) {
  constexpr size_t kLengthSize = 8;
  std::string padded = std::string(message) + '\x80';
  while ((padded.size() + kLengthSize) % kSha1BlockSize != 0) {
    padded += '\0';
  }
  append_big_endian(padded, uint64_t{message.size()} * 8, kLengthSize);

  Sha1State state = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0};
  for (size_t start = 0; start < padded.size(); start += kSha1BlockSize) {
    hash_block(state, std::string_view(padded).substr(start, kSha1BlockSize));
  }
  std::string digest;
  for (const uint32_t word : state) {
    append_big_endian(digest, word, sizeof word);
  }
  return digest;
}

}  // namespace cw::cart
