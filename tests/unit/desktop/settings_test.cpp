#include "runtime/host/desktop/window/settings.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>

#include "runtime/host/desktop/window/sdl.h"

namespace cw::host {
namespace {

TEST(Bindings, AButtonThatLosesItsOnlyKeyGetsTheOneGivenUp) {
  Bindings bindings = default_bindings();
  rebind(bindings, {Device::kFirstKeys, SDL_SCANCODE_DOWN, CW_UP});
  EXPECT_EQ(first_code(bindings, Device::kFirstKeys, CW_UP), SDL_SCANCODE_DOWN);
  EXPECT_EQ(first_code(bindings, Device::kFirstKeys, CW_DOWN), SDL_SCANCODE_UP);
  rebind(bindings, {Device::kSecondKeys, SDL_SCANCODE_Z, CW_X});
  EXPECT_EQ(first_code(bindings, Device::kFirstKeys, CW_O), SDL_SCANCODE_C);
}

TEST(Bindings, NoneIsEverLeftUnboundAndAllAreKeptInTheFile) {
  EXPECT_TRUE(rc::check([] {
    Settings settings = {.volume = *rc::gen::inRange(0, kFullVolume + 1),
                         .fullscreen = *rc::gen::arbitrary<bool>()};
    const auto below = [](int limit) { return *rc::gen::resize(100, rc::gen::inRange(0, limit)); };
    for (int step = 0; step < 30; ++step) {
      rebind(settings.bindings, {static_cast<Device>(below(kDeviceCount)), below(30),
                                 static_cast<uint8_t>(1 << below(kButtonCount))});
    }
    for (const Binding& usual : default_bindings()) {
      RC_ASSERT(first_code(settings.bindings, usual.device, usual.button).has_value());
    }
    const Settings read = parse_settings(format_settings(settings));
    RC_ASSERT(read.volume == settings.volume && read.fullscreen == settings.fullscreen);
    RC_ASSERT(std::ranges::is_permutation(read.bindings, settings.bindings));
  }));
}

TEST(Settings, AreReadAsPeopleSaveThem) {
  const Settings read =
      parse_settings("\xef\xbb\xbfvolume\t3 # quiet\r\n\r\n  keys1 o 44 45\r\nfullscreen 1");
  EXPECT_EQ(read.volume, 3);
  EXPECT_TRUE(read.fullscreen);
  EXPECT_EQ(first_code(read.bindings, Device::kFirstKeys, CW_O), SDL_SCANCODE_SPACE);
}

TEST(Settings, IgnoreLinesThatMakeNoSense) {
  EXPECT_TRUE(parse_settings("volume 9\nvolume -1\nvolume 3x\nkeys1 o\nkeys1 o 4 512\nkeys3 o 4\n"
                             "keys1 jump 4\ncolour red\n\xff") == Settings());
}

}  // namespace
}  // namespace cw::host
