#include <gmock/gmock.h>

#include "compiler/cart/cart.h"
#include "compiler/package/icon.h"
#include "compiler/package/names.h"
#include "compiler/toolchain/windows_words.h"

namespace cw::package {
namespace {

using testing::ElementsAre;

// Saves are found by these names, so they may never change.
TEST(PortableFileName, ReplacesOnlyWhatSomeSystemRefuses) {
  EXPECT_EQ(portable_file_name("Château 2 (ネコ)"), "Château 2 (ネコ)");
  EXPECT_EQ(portable_file_name("a/b\\c: <d>?"), "a_b_c_ _d__");
  EXPECT_EQ(portable_file_name(".."), "__");
  EXPECT_EQ(portable_file_name("-rf "), "_rf_");
  EXPECT_EQ(portable_file_name("Con.p8"), "_Con.p8");
  EXPECT_EQ(portable_file_name("console"), "console");
  EXPECT_EQ(portable_file_name(std::string(300, 'x')), std::string(56, 'x'));
}

TEST(Version, FillsInMissingParts) {
  EXPECT_EQ(parse_version("v2").text(), "2.0.0");
  EXPECT_EQ(parse_version("0.10").text(), "0.10.0");
  EXPECT_EQ(parse_version("1.2.65535").text(), "1.2.65535");
}

TEST(WindowsCommandLine, KeepsEachWordWhole) {
  EXPECT_EQ(toolchain::windows_command_line({"a b", "", R"(say "hi")", R"(C:\dir\)", R"(\")"}),
            R"("a b" "" "say \"hi\"" "C:\dir\\" "\\\"")");
}

// White on the left, and black on the right.
Icon halves() {
  constexpr uint8_t kWhite = 7;
  std::vector<uint8_t> label(cart::kLabelSide * cart::kLabelSide);
  for (size_t pixel = 0; pixel < label.size(); ++pixel) {
    if (pixel % cart::kLabelSide < cart::kLabelSide / 2) label[pixel] = kWhite;
  }
  return Icon::from_label(label);
}

TEST(Icon, ShrinksToTheMeanOfEachArea) {
  EXPECT_THAT(halves().resized(1).bytes(), ElementsAre(128, 121, 116, 255));
  const std::vector<uint8_t> thirds = halves().resized(3).bytes();
  EXPECT_THAT((std::array{thirds[0], thirds[4], thirds[8]}), ElementsAre(255, 128, 0));
}

TEST(Icon, GrowsWithoutBlurring) {
  EXPECT_EQ(halves().resized(512).resized(cart::kLabelSide).bytes(), halves().bytes());
}

}  // namespace
}  // namespace cw::package
