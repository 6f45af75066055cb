#include <gmock/gmock.h>

#include <algorithm>
#include <cstddef>
#include <set>

#include "runtime/lua/sanitizer.h"
#include "tests/unit/embedding/console.h"

namespace cw {
namespace {

using testing::HasSubstr;

constexpr size_t kRoomy = (size_t{2} << 20) * lua::sanitizer::kStackScale;

// A block at an odd address, between two fences that must stay as they are.
class Arena {
 public:
  explicit Arena(size_t size) : memory_(size + 2 * kFence, kPaint) {}
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena() {
    EXPECT_EQ(std::count(memory_.begin(), memory_.begin() + kFence, kPaint), kFence);
    EXPECT_EQ(std::count(memory_.end() - kFence, memory_.end(), kPaint), kFence);
  }

  std::span<std::byte> block() {
    return std::span(memory_).subspan(kFence, memory_.size() - 2 * kFence);
  }

 private:
  static constexpr ptrdiff_t kFence = 8191;
  static constexpr std::byte kPaint{0xa5};

  std::vector<std::byte> memory_;
};

size_t arena_size_needed() {
  Arena arena(100);
  const Console console("play", arena.block());
  EXPECT_EQ(cw_tick(), CW_FAILED);
  return std::stoul(console.reported.substr(console.reported.find_first_of("0123456789")));
}

TEST(Arena, GivesTheSamePicturesAndSoundAsNone) {
  std::vector<uint64_t> expected;
  {
    const Console console("play");
    expected = Console::play(300);
  }
  EXPECT_GT(std::set(expected.begin(), expected.end()).size(), 250U);
  Arena arena(kRoomy);
  const Console console("play", arena.block());
  EXPECT_EQ(Console::play(300), expected);
  EXPECT_EQ(console.reported, "");
}

TEST(Arena, ThatRunsOutIsAnErrorOfTheCarts) {
  for (const char* scene : {"hoard", "double", "recurse", "spawn"}) {
    Arena arena(kRoomy);
    const Console console(scene, arena.block());
    EXPECT_EQ(Console::play_to_end(), CW_FAILED) << scene;
    EXPECT_THAT(console.reported, HasSubstr("runtime error: out of memory")) << scene;
  }
}

TEST(Arena, ThatRunsOutInACoroutineStopsTheWholeCart) {
  for (const char* scene : {"hoard", "double", "recurse", "spawn"}) {
    Arena arena(kRoomy);
    const Console console(("inside " + std::string(scene)).c_str(), arena.block());
    EXPECT_EQ(Console::play_to_end(), CW_FAILED) << scene;
    EXPECT_THAT(console.reported, HasSubstr("runtime error: out of memory")) << scene;
    EXPECT_EQ(console.printed, "") << scene;
  }
}

TEST(Arena, IsCollectedBeforeAnAllocationFails) {
  Arena arena(arena_size_needed() + (size_t{256} << 10));
  const Console console("burst", arena.block());
  EXPECT_EQ(Console::play_to_end(), CW_FINISHED) << console.reported;
  EXPECT_EQ(console.printed, "16384\n");
}

TEST(Arena, TooSmallToStartInIsReportedWithASizeThatServes) {
  const size_t needed = arena_size_needed();
  {
    Arena arena(needed - 1);
    const Console console("turn", arena.block());
    EXPECT_THAT(console.reported, HasSubstr(std::to_string(needed) + " bytes"));
  }
  Arena arena(needed);
  const Console console("turn", arena.block());
  Console::play(10);
  EXPECT_EQ(console.reported, "");
}

TEST(Arena, OfAnySizeGivesTheRightPictureOrTheError) {
  std::vector<uint64_t> expected;
  {
    const Console console("play");
    expected = Console::play(1);
  }
  const size_t needed = arena_size_needed();
  for (size_t size = needed; size < 2 * needed; size += needed / 37) {
    Arena arena(size);
    const Console console("play", arena.block());
    const bool is_right = Console::play(1) == expected;
    Console::play(40);
    if (console.reported.empty()) {
      EXPECT_TRUE(is_right) << size;
    } else {
      EXPECT_THAT(console.reported, HasSubstr("out of memory")) << size;
    }
  }
}

TEST(Config, OfTheFirstReleaseHasNoArena) {
  Arena unseen(100);
  const Console console("burst", unseen.block(), offsetof(cw_config, arena));
  EXPECT_EQ(Console::play_to_end(), CW_FINISHED);
}

TEST(Picture, IsTheSameByRowsAsColoursAndAsPixels) {
  const Console console("turn");
  Console::play(10);
  Console::play(10, CW_PAUSE);
  ASSERT_NE(cw_tick() & CW_PAUSED, 0U);
  std::vector<uint8_t> whole(CW_SCREEN_PIXELS);
  std::vector<uint8_t> rows(CW_SCREEN_PIXELS);
  std::vector<uint32_t> pixels(CW_SCREEN_PIXELS);
  cw_read_colours(whole.data());
  cw_read_pixels(pixels.data());
  for (int y = 0; y < CW_SCREEN_SIDE; ++y) {
    cw_read_row(y, rows.data() + y * CW_SCREEN_SIDE);
  }
  EXPECT_EQ(std::set(whole.begin(), whole.end()).size(), 16U);
  EXPECT_EQ(rows, whole);
  EXPECT_TRUE(std::ranges::equal(pixels, whole, {}, {}, cw_colour_to_rgb));
}

}  // namespace
}  // namespace cw
