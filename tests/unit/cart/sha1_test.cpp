#include "compiler/cart/sha1.h"

#include <gtest/gtest.h>

#include <cstdint>
#include <string>

namespace cw::cart {
namespace {

std::string sha1_in_hex(const std::string& message) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string hex;
  for (const char character : sha1(message)) {
    const auto byte = static_cast<uint8_t>(character);
    hex += {kDigits[byte >> 4], kDigits[byte & 15]};
  }
  return hex;
}

TEST(Sha1, GivesTheStandardsExamples) {
  EXPECT_EQ(sha1_in_hex("abc"), "a9993e364706816aba3e25717850c26c9cd0d89d");
  EXPECT_EQ(sha1_in_hex("abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq"),
            "84983e441c3bd26ebaae4aa1f95129e5e54670f1");
  EXPECT_EQ(sha1_in_hex(std::string(1000000, 'a')), "34aa973cd4c4daa4f61eeb2bdbad27316534016f");
}

// The answers are from Python's hashlib.
TEST(Sha1, PadsAtTheEdgesOfABlock) {
  EXPECT_EQ(sha1_in_hex(""), "da39a3ee5e6b4b0d3255bfef95601890afd80709");
  EXPECT_EQ(sha1_in_hex(std::string(55, '\xff')), "450732ec1ec8fc5594a29700e11c37f09622ed72");
  EXPECT_EQ(sha1_in_hex(std::string(56, '\xff')), "09cade8bfcfc501cb097636504dff46b39270658");
  EXPECT_EQ(sha1_in_hex(std::string(64, '\xff')), "ffc6261e487efa8c7442069f71acfc4aa826993d");
}

}  // namespace
}  // namespace cw::cart
