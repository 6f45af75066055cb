#include "compiler/cart/compression.h"

#include <gtest/gtest.h>

#include <random>
#include <string>

#include "compiler/cart/code_area.h"

namespace cw::cart {
namespace {

std::string noise(std::mt19937& random, size_t size, unsigned alphabet) {
  std::string text(size, '\0');
  for (char& character : text) {
    character = static_cast<char>(255 - random() % alphabet);
  }
  return text;
}

TEST(Compressor, WritesLiteralsAndThenACopy) {
  EXPECT_EQ(compress_code("x=1x=1x=1x=1"),
            std::string("\0pxa\x00\x0c\x00\x0e\x0f\x71\xce\x0d\x16\x06", 14));
}

TEST(Compressor, StoresNoiseInOneRawBlock) {
  std::mt19937 random(1);
  // Beside the header, there are 13 bits to open the block and a zero to close it.
  EXPECT_EQ(compress_code(noise(random, 3000, 255)).size(), 8 + 3000 + 3);
}

TEST(Compressor, IsUndoneByTheDecoder) {
  std::mt19937 random(1);
  for (int round = 0; round < 100; ++round) {
    const size_t size = round == 0 ? kLongestCompressibleCode : random() % 2000;
    std::string code;
    while (code.size() < size) {
      code += noise(random, random() % 80, 1 + random() % 255);
      code += code.substr(random() % (code.size() + 1), random() % 40);
    }
    code.resize(size);
    ASSERT_EQ(decode_code_area(compress_code(code), "a"), code) << "round " << round;
  }
}

}  // namespace
}  // namespace cw::cart
