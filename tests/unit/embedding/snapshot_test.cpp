#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "runtime/lua/sanitizer.h"
#include "tests/unit/embedding/console.h"

namespace cw {
namespace {

using Snapshot = std::vector<char>;

Snapshot take_snapshot() {
  Snapshot snapshot(cw_snapshot_size());
  EXPECT_EQ(cw_snapshot(snapshot.data(), snapshot.size()), 1);
  return snapshot;
}

bool restore(const Snapshot& snapshot) { return cw_restore(snapshot.data(), snapshot.size()) == 1; }

void expect_replays_from_many_points() {
  constexpr int kPoints = 20;
  constexpr int kTicksBetween = 13;
  std::vector<Snapshot> snapshots;
  std::vector<std::vector<uint64_t>> hashes;
  for (int point = 0; point < kPoints; ++point) {
    cw_paste(std::to_string(point).c_str());
    snapshots.push_back(take_snapshot());
    hashes.push_back(Console::play(kTicksBetween));
  }
  for (int step = 0; step < kPoints; ++step) {
    const int point = step * 7 % kPoints;
    Console::play(5, CW_LEFT);
    ASSERT_TRUE(restore(snapshots[point])) << point;
    EXPECT_EQ(Console::play(kTicksBetween), hashes[point]) << point;
  }
}

TEST(Snapshots, ReplayExactly) {
  const Console console("play");
  expect_replays_from_many_points();
  EXPECT_EQ(console.reported, "");
}

TEST(Snapshots, ReplayExactlyInAnArena) {
  std::vector<std::byte> arena((size_t{2} << 20) * lua::sanitizer::kStackScale);
  const Console console("play", arena);
  expect_replays_from_many_points();
  EXPECT_EQ(console.reported, "");
}

TEST(Snapshots, OutlastAnErrorAndThePower) {
  Snapshot snapshot;
  std::vector<uint64_t> expected;
  {
    const Console console("play");
    Console::play(50);
    snapshot = take_snapshot();
    expected = Console::play(50);
  }
  EXPECT_FALSE(restore(snapshot));
  const Console console("no such scene");
  ASSERT_EQ(Console::play_to_end(), CW_FAILED);
  ASSERT_TRUE(restore(snapshot));
  EXPECT_EQ(Console::play(50), expected);
}

TEST(Snapshots, NeedAllTheirRoomAndMayHaveMore) {
  const Console console("play");
  Console::play(10);
  Snapshot snapshot(cw_snapshot_size() + 100);
  EXPECT_EQ(cw_snapshot(snapshot.data(), snapshot.size() - 101), 0);
  EXPECT_EQ(cw_snapshot(snapshot.data(), snapshot.size()), 1);
  EXPECT_TRUE(restore(snapshot));
}

TEST(Snapshots, ThatAreDamagedChangeNothing) {
  const Console console("play");
  Console::play(20);
  Snapshot earlier = take_snapshot();
  Console::play(20);
  const Snapshot present = take_snapshot();
  for (size_t at = 0; at < earlier.size(); at += at < 64 ? 1 : earlier.size() / 50) {
    earlier[at] ^= 4;
    EXPECT_FALSE(restore(earlier)) << at;
    earlier[at] ^= 4;
    EXPECT_EQ(cw_restore(earlier.data(), at), 0) << at;
  }
  EXPECT_EQ(cw_restore(nullptr, 0), 0);
  EXPECT_TRUE(take_snapshot() == present);
}

TEST(Snapshots, OfAnotherArenaAreRefused) {
  const size_t size = (size_t{1} << 20) * lua::sanitizer::kStackScale;
  std::vector<std::byte> first(size);
  std::vector<std::byte> second(size);
  Snapshot snapshot;
  {
    const Console console("turn", first);
    Console::play(2);
    snapshot = take_snapshot();
  }
  for (const std::span<std::byte> arena : {std::span(second), std::span<std::byte>()}) {
    const Console console("turn", arena);
    EXPECT_FALSE(restore(snapshot));
  }
}

TEST(Snapshots, OfAnotherProcessAreRefused) {
  // In this style the child is the test program started afresh, in the same folder.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const std::filesystem::path file = "foreign.snapshot";
  const Console console("turn");
  const Snapshot own = take_snapshot();
  const auto save_and_exit = [&] {
    std::ofstream(file, std::ios::binary).write(own.data(), std::ssize(own));
    std::_Exit(0);
  };
  EXPECT_EXIT(save_and_exit(), testing::ExitedWithCode(0), "");
  std::ifstream stream(file, std::ios::binary);
  const Snapshot foreign(std::istreambuf_iterator<char>(stream), {});
  std::filesystem::remove(file);
  ASSERT_EQ(foreign.size(), own.size());
  EXPECT_FALSE(restore(foreign));
  EXPECT_TRUE(restore(own));
}

}  // namespace
}  // namespace cw
