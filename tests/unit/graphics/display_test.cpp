#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "runtime/machine/display.h"
#include "runtime/machine/state.h"
#include "runtime/machine/system/picture_hasher.h"
#include "tests/unit/graphics/forms.h"
#include "tests/unit/graphics/random_machine.h"
#include "tests/unit/graphics/reference.h"

namespace cw::machine {
namespace {

RC_GTEST_PROP(Display, ShowsEveryModeAsTheReferenceDoes, ()) {
  fill_with_noise(reg::kFirst, region::kUpper);
  ram[reg::kScreenMode] = one_in(4) ? 0 : between(0, 7) + one_of({0, 0, 0x40, 0x80, 0x80});
  ram[reg::kSecondaryMode] = one_of({0, 0x10, 0x20, 0x30, 0x3b, 0x44});
  static DisplaySnapshot snapshot;
  static std::array<uint8_t, kScreenPixels> colours;
  static std::array<uint32_t, kScreenPixels> pixels;
  take_snapshot(snapshot);
  in_each_form([] {
    render_colours(snapshot, colours);
    convert_to_rgb(colours, pixels);
    int32_t wrong = 0;
    for (int32_t i = 0; i < kScreenPixels; ++i) {
      const uint8_t expected = reference::displayed_colour(snapshot, i % 128, i / 128);
      if (colours[i] != expected || pixels[i] != rgb_of(expected)) ++wrong;
    }
    RC_ASSERT(wrong == 0);
  });

  std::array<uint8_t, kScreenSide> line{};
  const int32_t y = between(0, kScreenSide - 1);
  render_row(snapshot, y, line);
  RC_ASSERT(std::ranges::equal(line, row_of(colours, y)));
}

RC_GTEST_PROP(Display, HashesEachPictureAsItsColoursWould, ()) {
  const auto change_something = [] {
    if (one_in(8)) ram[between(reg::kDisplayPalette, reg::kEnd - 1)] = between(0, 255);
    if (one_in(8)) ram[reg::kScreenMode] = one_of({0, 0, 3, 6, 130, 133});
    if (one_in(8)) ram[reg::kSecondaryMode] = one_of({0, 0, 0x10, 0x20, 0x33});
    if (!one_in(4)) ram[region::kScreen + between(0, kScreenBytes - 1)] ^= 0x11;
  };
  fill_with_noise(reg::kFirst, region::kUpper);
  static DisplaySnapshot snapshot;
  static std::array<uint8_t, kScreenPixels> colours;
  in_each_form([&] {
    ram[reg::kScreenMode] = ram[reg::kSecondaryMode] = 0;
    PictureHasher hasher;
    for (int32_t picture = 0; picture < 8; ++picture) {
      // The hasher may miss a picture, or see one twice.
      for (int32_t taken = one_of({1, 1, 1, 0, 2}); taken > 0; --taken) {
        change_something();
        take_snapshot(snapshot);
        RC_ASSERT(std::memcmp(snapshot.screen.data(), &ram[region::kScreen], kScreenBytes) == 0);
      }
      render_colours(snapshot, colours);
      Hash expected;
      expected.add(colours.data(), colours.size());
      RC_ASSERT(hasher.hash_of(snapshot).value() == expected.value());
    }
  });
}

}  // namespace
}  // namespace cw::machine
