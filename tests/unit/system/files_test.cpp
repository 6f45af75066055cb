#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <array>
#include <map>
#include <set>

#include "runtime/host/replay/hash_log.h"
#include "runtime/host/replay/input_script.h"
#include "runtime/machine/state.h"
#include "runtime/machine/system/hash.h"

namespace cw::machine {
namespace {

constexpr const char* kPath = "cdata/game.p8d.txt";

class Saves : public testing::Test, public Platform {
 public:
  void SetUp() override {
    platform = this;
    switch_off_and_on();
  }

  static void switch_off_and_on() {
    save_store.flush();
    reset_state();
  }

  void TearDown() override { reset_state(); }

  void warn(const char* message) override { warnings.push_back(message); }

  ReadOutcome read_file(const char* path, std::string_view& contents) override {
    if (!readable) return ReadOutcome::kFailed;
    if (!files.contains(path)) return ReadOutcome::kMissing;
    contents = files[path];
    return ReadOutcome::kRead;
  }

  bool write_file(const char* path, std::string_view contents, WriteMode) override {
    if (writable) files[path] = contents;
    return writable;
  }

  static void save_one_number() {
    cart_data.open("game");
    write_u32(cart_data_address(0), 0x18000);
    cart_data.close();
    save_store.flush();
  }

  std::map<std::string, std::string> files;
  std::vector<std::string> warnings;
  bool readable = true;
  bool writable = true;
};

TEST_F(Saves, CartDataIsReadBackAsWritten) {
  EXPECT_TRUE(rc::check([](const CartDataSlots& slots) {
    cart_data.open("game");
    for (int32_t slot = 0; slot < kCartDataSlots; ++slot) {
      write_u32(cart_data_address(slot), slots[slot]);
    }
    cart_data.close();
    switch_off_and_on();
    RC_ASSERT(cart_data.open("game"));
    for (int32_t slot = 0; slot < kCartDataSlots; ++slot) {
      RC_ASSERT(read_u32(cart_data_address(slot)) == slots[slot]);
    }
  }));
}

TEST_F(Saves, CartDataHasTheConsolesFormat) {
  save_one_number();
  std::string expected = "00018000" + std::string(56, '0') + "\n";
  for (int line = 1; line < 8; ++line) {
    expected += std::string(64, '0') + "\n";
  }
  EXPECT_EQ(files[kPath], expected);
}

TEST_F(Saves, AnEditorsChangesAreNotDamage) {
  std::string text = "\xef\xbb\xbf";
  for (int line = 0; line < 8; ++line) {
    text += std::string(64, 'F') + "\r\n";
  }
  files[kPath] = text + "\r\n";
  EXPECT_TRUE(cart_data.open("game"));
  EXPECT_EQ(read_u32(cart_data_address(63)), 0xffffffff);
  EXPECT_TRUE(warnings.empty());
}

TEST_F(Saves, EachDamagedSaveIsKeptAside) {
  const std::string damaged[] = {"", std::string(511, '0'), std::string(513, '0'),
                                 "-" + std::string(511, '0')};
  for (const std::string& text : damaged) {
    files[kPath] = text;
    switch_off_and_on();
    save_one_number();
    const std::string aside = kPath + (".damaged-" + std::to_string(warnings.size()));
    EXPECT_EQ(files.at(aside), text);
    EXPECT_NE(warnings.back().find(aside), std::string::npos);
    EXPECT_TRUE(files[kPath].starts_with("00018000"));
  }
}

TEST_F(Saves, OneThatCannotBeReadOrCopiedIsNeverReplaced) {
  for (bool* ability : {&readable, &writable}) {
    files[kPath] = "precious";
    switch_off_and_on();
    *ability = false;
    cart_data.open("game");
    *ability = true;
    save_one_number();
    EXPECT_EQ(files[kPath], "precious");
  }
  EXPECT_EQ(warnings.size(), 2U);
}

TEST_F(Saves, AFailedWriteIsTriedAgain) {
  writable = false;
  save_one_number();
  writable = true;
  save_store.flush();
  EXPECT_TRUE(files.contains(kPath));
}

TEST_F(Saves, TheNumberOfFilesIsBounded) {
  for (int number = 0; number < 1000; ++number) {
    save_store.write_log(SavePath::of(std::to_string(number)), "x", WriteMode::kAppend);
  }
  EXPECT_EQ(files.size(), SaveStore::kMaxFilesWritten);
  EXPECT_EQ(warnings.size(), 1U);
}

TEST_F(Saves, CstoreChangesJustItsRangeOfTheRom) {
  static constexpr uint8_t kRom[] = {1, 2, 3, 4, 5, 6, 7, 8};
  static const Cartridge kCarts[] = {{"game.p8", kRom, {}, nullptr}};
  EXPECT_TRUE(rc::check([this](int16_t ram_address) {
    const Transfer range = {ram_address, *rc::gen::inRange(-4, 0x4400), *rc::gen::inRange(-4, 999)};
    files.clear();
    CartShelf shelf(kCarts);
    std::fill_n(ram, kRamSize, 0xaa);
    reset_registers();
    std::vector<Byte> expected(kRomDataSize);
    std::copy(std::begin(kRom), std::end(kRom), expected.begin());
    const int32_t moved = shelf.cstore({kCarts, ""}, range);
    for (int32_t at = 0; at < moved; ++at) {
      expected.at(range.rom_address + at) = peek(ram_address + at);
    }
    switch_off_and_on();
    reset_registers();
    shelf.reload({kCarts, ""}, {});
    save_store = {};
    RC_ASSERT(std::equal(expected.begin(), expected.end(), ram));
  }));
}

TEST(CartShelf, FindsCartsByTheNamesThatCartsUse) {
  const Cartridge carts[] = {{"Main.p8", {}, {}, nullptr},
                             {"levels/2.p8.png", {}, {}, nullptr},
                             {"2.p8", {}, {}, nullptr},
                             {"../far/away.p8", {}, {}, nullptr}};
  const CartShelf shelf(carts);
  EXPECT_EQ(shelf.find("main"), &carts[0]);
  EXPECT_EQ(shelf.find("./LEVELS/2.p8"), &carts[1]);
  EXPECT_EQ(shelf.find("2"), &carts[2]);
  EXPECT_EQ(shelf.find("#away"), &carts[3]);
  EXPECT_EQ(shelf.find("3"), nullptr);
  EXPECT_EQ(shelf.entry_after("levels", "").view(), "2.p8.png");
  EXPECT_EQ(shelf.entry_after("levels", "2.p8.png").view(), "");
  EXPECT_EQ(shelf.entry_after("", "2.p8").view(), "levels/");
}

TEST(CartShelf, FindsBbsRevisionsAndNamesThatAreNotAscii) {
  const Cartridge carts[] = {{"part.p8", {}, {}, nullptr},
                             {"part-2.p8", {}, {}, nullptr},
                             {"boss-11.p8.png", {}, {}, nullptr},
                             {"niveau é.p8", {}, {}, nullptr},
                             {"あ.p8", {}, {}, nullptr}};
  const CartShelf shelf(carts);
  EXPECT_EQ(shelf.find("#part-7"), &carts[0]);
  EXPECT_EQ(shelf.find("#part-2"), &carts[1]);
  EXPECT_EQ(shelf.find("#boss"), &carts[2]);
  EXPECT_EQ(shelf.find("part-7"), nullptr);
  EXPECT_EQ(shelf.find("niveau é"), &carts[3]);
  EXPECT_EQ(shelf.find("\x9a"), &carts[4]);
}

TEST(FileNames, AreTamed) {
  EXPECT_EQ(tame_file_name("../Up/x.p8").view(), "_.._up_x.p8");
  EXPECT_EQ(tame_file_name("NUL.txt").view(), "_nul.txt");
  EXPECT_TRUE(rc::check([](const std::string& name) {
    const std::string tamed(tame_file_name(name));
    RC_ASSERT(tamed.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-.") == tamed.npos);
    RC_ASSERT(!tamed.empty() && tamed.front() != '.');
  }));
}

TEST(Hash, NoticesEveryBitAndTheLength) {
  std::set<std::string> seen;
  const auto is_new = [&seen](const uint8_t* bytes, size_t size) {
    Hash hash;
    hash.add(bytes, size);
    return seen.emplace(hash.hex()).second;
  };
  uint8_t bytes[75] = {};
  for (size_t size = 0; size <= sizeof bytes; ++size) {
    EXPECT_TRUE(is_new(bytes, size));
  }
  for (size_t bit = 0; bit < 8 * sizeof bytes; ++bit) {
    bytes[bit / 8] ^= 1 << bit % 8;
    EXPECT_TRUE(is_new(bytes, sizeof bytes));
  }
}

TEST(HashLog, NumbersEachPictureAndGivesBothHashes) {
  const std::array<uint8_t, CW_SCREEN_PIXELS> black = {};
  const std::array<int16_t, 3> samples = {1, -2, 3};
  host::HashLog log;
  log.add_samples(samples);
  EXPECT_EQ(log.line_for(black), "1 ad0ee22018bde4aa ba1274dc881404d5\n");
  EXPECT_EQ(log.line_for(black), "2 ad0ee22018bde4aa 0000000000000000\n");
  EXPECT_EQ(log.line_for(machine::DisplaySnapshot()), "3 ad0ee22018bde4aa 0000000000000000\n");
}

TEST(InputScript, ReplaysWhatWasRecorded) {
  EXPECT_TRUE(rc::check([](std::vector<host::PlayerButtons> ticks) {
    std::string text;
    for (size_t tick = 0; tick < ticks.size(); ++tick) {
      for (uint8_t& held : ticks[tick]) {
        held &= 0x7f;
      }
      text += host::format_input_change({static_cast<int64_t>(2 * tick), ticks[tick]});
    }
    host::InputScript script;
    RC_ASSERT(script.parse(text).empty());
    for (size_t tick = 0; tick < 2 * ticks.size(); ++tick) {
      RC_ASSERT(script.buttons_at(tick) == ticks[tick / 2]);
    }
  }));
}

TEST(InputScript, ReplaysEventsWithAnyBytes) {
  using Kind = host::InputEvent::Kind;
  EXPECT_TRUE(rc::check([](int32_t x, int32_t y, const std::string& bytes) {
    const host::InputEvents events = {{Kind::kMouse, {x, y, 1}}, {Kind::kMove, {y, x, -1}},
                                      {Kind::kKey, {x, 1}},      {Kind::kType, {}, bytes},
                                      {Kind::kPaste, {}, bytes}, {Kind::kFile, {}, bytes},
                                      {Kind::kImage, {}, bytes}, {Kind::kReset}};
    std::string text = "2 drop\n";
    for (const host::InputEvent& event : events) {
      text += host::format_input_event(3, event);
    }
    host::InputScript script;
    RC_ASSERT(script.parse(text).empty());
    RC_ASSERT(script.take_events(2).empty());
    RC_ASSERT(script.take_events(3) == events);
    RC_ASSERT(script.take_events(4).empty());
    RC_ASSERT(script.buttons_at(4).front() == (CW_DOWN | CW_RIGHT | CW_O | CW_PAUSE));
  }));
}

TEST(InputEvents, JoinTheStepsOfAMouseButKeepItsClicks) {
  using Kind = host::InputEvent::Kind;
  host::InputEvents waiting;
  for (const int32_t x : {1, 2, 3}) {
    host::queue_event(waiting, {Kind::kMove, {4, 0, 0}});
    host::queue_event(waiting, {Kind::kMouse, {x, 9, 0}});
  }
  host::queue_event(waiting, {Kind::kMouse, {3, 9, 1}});
  host::queue_event(waiting, {Kind::kMouse, {3, 9, 0}});
  const host::InputEvents expected = {{Kind::kMove, {12, 0, 0}},
                                      {Kind::kMouse, {3, 9, 0}},
                                      {Kind::kMouse, {3, 9, 1}},
                                      {Kind::kMouse, {3, 9, 0}}};
  EXPECT_EQ(waiting, expected);
}

TEST(InputScript, TakesFilesAsEditorsSaveThem) {
  host::InputScript script;
  ASSERT_EQ(script.parse("\xef\xbb\xbf# start\r\n\r\n 3\tLX - u # go\r\n5 -"), "");
  EXPECT_EQ(script.buttons_at(2), host::PlayerButtons{});
  EXPECT_EQ(script.buttons_at(4), (host::PlayerButtons{CW_LEFT | CW_X, 0, CW_UP}));
  EXPECT_EQ(script.buttons_at(5), host::PlayerButtons{});
}

TEST(InputScript, NamesTheLineAndTheFault) {
  const std::pair<const char*, const char*> cases[] = {
      {"1 x\r\nx 2", "2: expected a tick number, not 'x'"},
      {"-1 x", "1: expected a tick number"},
      {"99999999999999999999 x", "1: expected a tick number"},
      {"1 q", "1: expected buttons (any of"},
      {"\n\n7", "3: expected buttons after"},
      {"5 x\n4 x", "2: tick 4 comes after tick 5"},
      {"1 - - - - - - - - x", "1: there are more columns"},
      {"5 key 4 1\n4 x", "2: tick 4 comes after tick 5"},
      {"1 mouse 1 2", "1: expected 'mouse X Y BUTTONS'"},
      {"1 type a b", "1: expected 'type TEXT'"},
      {"1 type 100%", "1: expected 'type TEXT'"},
      {"\xff\xfe", "1: the file is UTF-16"},
  };
  for (const auto& [text, fault] : cases) {
    EXPECT_TRUE(host::InputScript().parse(text).starts_with(fault)) << fault;
  }
}

}  // namespace
}  // namespace cw::machine
