#include "runtime/lua/table.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "runtime/lua/heap.h"
#include "runtime/lua/string.h"
#include "tests/unit/lua/idle_chunk.h"

namespace cw::lua {
namespace {

Global& kept = kept_values[0];
Global& also_kept = kept_values[1];

class Tables : public testing::Test {
 private:
  IdleChunk chunk_;
};

Value number(int32_t whole) { return Fixed(whole); }

int32_t below(int32_t end) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, end)); }

std::vector<Table::Entry> entries_of(const Table& table) {
  std::vector<Table::Entry> entries;
  uint32_t hint = 0;
  for (Table::Entry entry; table.next(entry, hint) && !entry.key.is_nil();) {
    entries.push_back(entry);
  }
  return entries;
}

// Keys and values by their bits. The table keeps the objects among them alive.
class Model {
 public:
  Value get(Value key) const {
    const auto found = entries_.find(key.bits());
    return found == entries_.end() ? nil : found->second;
  }

  void set(Value key, Value value) {
    entries_.erase(key.bits());
    if (!value.is_nil()) entries_[key.bits()] = value;
  }

  void insert(int32_t index, int32_t length, Value value) {
    for (int32_t from = length; from >= index; --from) {
      set(number(from + 1), get(number(from)));
    }
    set(number(index), value);
  }

  void remove(int32_t index, int32_t length) {
    for (int32_t to = index; to < length; ++to) {
      set(number(to), get(number(to + 1)));
    }
    set(number(length), nil);
  }

  bool has_border(int32_t length) const {
    return (length == 0 || !get(number(length)).is_nil()) && get(number(length + 1)).is_nil();
  }

  bool matches(const Table& table) const {
    std::map<uint64_t, Value> visited;
    for (const Table::Entry& entry : entries_of(table)) {
      if (table.get(entry.key) != entry.value) return false;
      if (!visited.emplace(entry.key.bits(), entry.value).second) return false;
    }
    return visited == entries_;
  }

 private:
  std::map<uint64_t, Value> entries_;
};

Value some_key() {
  switch (below(8)) {
    case 0:
      return string_of(IdleChunk::letter(below(IdleChunk::kLetters.size())));
    case 1:
      return String::from(std::string(below(4) == 0 ? 100 : 4, 'k') + std::to_string(below(20)));
    case 2:
      return Fixed::from_raw((below(40) - 20) * (Fixed::kOne / 4));
    case 3:
      return below(2) == 0 ? Value(below(2) == 0) : Value(Table::make());
    default:
      return number(below(24) + 1);
  }
}

Value some_value() {
  const int32_t pick = below(100);
  if (pick < 20) return nil;
  return pick < 50 ? Value(String::from("value " + std::to_string(pick))) : number(pick);
}

void change_both(Table& table, Model& model) {
  const int32_t length = table.length();
  const Value value = some_value();
  const int32_t index = below(length + 1) + 1;
  const int32_t pick = below(10);
  if (pick < 2) {
    table.append(value);
    model.set(number(length + 1), value);
  } else if (pick == 2) {
    table.insert(index, value);
    model.insert(index, length, value);
  } else if (pick < 5 && index <= length) {
    RC_ASSERT(table.remove(index) == model.get(number(index)));
    model.remove(index, length);
  } else {
    const Value key = pick == 5 ? number(index) : some_key();
    RC_ASSERT(table.get(key) == model.get(key));
    if (key.is_number()) {
      table.set(key.number(), value);
    } else {
      table.set(key, value);
    }
    model.set(key, value);
  }
}

TEST_F(Tables, AgreeWithAMapAcrossCollections) {
  EXPECT_TRUE(rc::check([] {
    std::vector<Value> items(below(20));
    Model model;
    for (size_t i = 0; i < items.size(); ++i) {
      items[i] = below(3) == 0 ? some_value() : number(1);
      model.set(number(static_cast<int32_t>(i) + 1), items[i]);
    }
    Table* table =
        Table::make_list(Shape::empty(), {items.data(), static_cast<uint32_t>(items.size())});
    kept.set(table);
    for (int step = 1; step <= 120; ++step) {
      change_both(*table, model);
      RC_ASSERT(model.has_border(table->length()));
      if (step % 20 != 0) continue;
      heap::collect();
      RC_ASSERT(model.matches(*table));
    }
  }));
}

// The same change to each table, which is most often the next item.
void change_alike(Table& first, Table& second) {
  const int32_t length = first.length();
  const int32_t pick = below(12);
  const int32_t index = below(length + 1) + 1;
  const Value key = pick < 9 ? number(length + 1) : pick == 9 ? some_key() : number(below(6) + 1);
  const Value value = some_value();
  for (Table* const table : {&first, &second}) {
    if (pick < 3) {
      table->append(value);
    } else if (pick == 3) {
      table->insert(index, value);
    } else if (pick == 4 && index <= length) {
      table->remove(index);
    } else if (pick == 5 && length > 0) {
      if (table->pop().is_nil()) table->remove(length);
    } else {
      table->set(key, value);
    }
  }
}

bool look_the_same(const Table& first, const Table& second) {
  const auto is_same = [](Table::Entry a, Table::Entry b) {
    return a.key == b.key && a.value == b.value;
  };
  return first.length() == second.length() &&
         std::ranges::equal(entries_of(first), entries_of(second), is_same);
}

// Setting no items drops the spare ones, and does nothing else.
void drop_spare_items(Table& table) { table.set_items(1, {}); }

TEST_F(Tables, LookTheSameWithTheRestOfTheirFirstBufferSpare) {
  EXPECT_TRUE(rc::check([] {
    for (int round = 0; round < 20; ++round) {
      Table* const tight = Table::make();
      Table* const roomy = Table::make();
      for (int step = 0; step < 12; ++step) {
        change_alike(*tight, *roomy);
        drop_spare_items(*tight);
        RC_ASSERT(look_the_same(*tight, *roomy));
      }
    }
  }));
}

TEST_F(Tables, AreCopiedAsIfEntryByEntry) {
  EXPECT_TRUE(rc::check([] {
    Table* const source = Table::make();
    Table* const twin = Table::make();
    for (int32_t count = below(30); count > 0; --count) {
      change_alike(*source, *twin);
    }
    Table* const at_once = Table::make();
    Table* const in_steps = Table::make();
    for (int32_t count = below(4); count > 0; --count) {
      change_alike(*at_once, *in_steps);
    }
    const std::vector<Table::Entry> entries = entries_of(*source);
    for (const Table::Entry& entry : entries) {
      in_steps->set(entry.key, entry.value);
    }
    RC_ASSERT(entries.size() <= source->room_for_entries());
    RC_ASSERT(at_once->copy_entries(*source) == entries.size());
    for (int step = 0; step < 8; ++step) {
      RC_ASSERT(look_the_same(*at_once, *in_steps));
      change_alike(*at_once, *in_steps);
    }
    RC_ASSERT(source->copy_entries(*source) == entries.size());
    RC_ASSERT(look_the_same(*source, *twin));
  }));
}

TEST_F(Tables, StartEmptyInCellsThatOthersHaveUsed) {
  static constexpr ShapeLiteral<kMaxNames, 2> kLayout(1, {Name::kN, Name::kMode});
  for (int32_t i = 0; i < 2000; ++i) {
    Table* const table = Table::make_for_items(&kLayout.shape, 2);
    ASSERT_TRUE(entries_of(*table).empty());
    ASSERT_EQ(table->metatable(), nullptr);
    ASSERT_EQ(table->get(Name::kCall), nil);
    ASSERT_EQ(table->get(Whole(1)), nil);
    table->set(Name::kN, table);
    table->set(true, table);
    table->set_metatable(table);
    table->append(table);
    if (i % 300 == 0) heap::collect();
  }
}

TEST_F(Tables, LookTheSameWithSpareItems) {
  EXPECT_TRUE(rc::check([] {
    for (int round = 0; round < 20; ++round) {
      Table* const plain = Table::make();
      Table* const roomy = Table::make_for_items(Shape::empty(), 0);
      RC_ASSERT(roomy->array().size() > plain->array().size());
      for (int step = 0; step < 12; ++step) {
        change_alike(*plain, *roomy);
        drop_spare_items(*plain);
        RC_ASSERT(look_the_same(*roomy, *plain));
      }
    }
  }));
}

// Whether or not the items that were expected ever come.
TEST_F(Tables, LookTheSameWhenTheyExpectItems) {
  EXPECT_TRUE(rc::check([] {
    Table* const plain = Table::make();
    Table* const roomy = Table::make();
    for (int step = 0; step < 40; ++step) {
      const int32_t first = roomy->length() + below(3);
      roomy->expect_items(first, first + below(40));
      change_alike(*plain, *roomy);
      drop_spare_items(*plain);
      RC_ASSERT(look_the_same(*roomy, *plain));
    }
  }));
}

TEST_F(Tables, GrowOnceForTheItemsThatTheyExpect) {
  Table* const table = Table::make();
  table->expect_items(1, 100);
  const Value* const room = table->array().data();
  for (int32_t i = 1; i <= 100; ++i) {
    table->append(number(i));
  }
  EXPECT_EQ(table->array().data(), room);
  EXPECT_EQ(table->array().size(), 128);
}

TEST_F(Tables, GrowALongArrayWithoutCopyingIt) {
  constexpr int32_t kItems = 16384;
  const size_t bytes_before = heap::bytes_in_use();
  Table* table = Table::make();
  kept.set(table);
  for (int32_t i = 1; i <= kItems; ++i) {
    table->append(number(i));
  }
  EXPECT_LT(heap::bytes_in_use() - bytes_before, kItems * sizeof(Value) * 3 / 2);
  heap::collect();
  EXPECT_EQ(table->length(), kItems);
  EXPECT_EQ(table->get(Whole(kItems)), number(kItems));
}

TEST_F(Tables, KeepTheirItemsWhenTwoGrowInTurn) {
  constexpr int32_t kItems = 5000;
  Table* const tables[] = {Table::make(), Table::make()};
  for (int32_t i = 1; i <= kItems; ++i) {
    tables[0]->append(number(i));
    tables[1]->append(number(-i));
  }
  for (int32_t i = 1; i <= kItems; ++i) {
    ASSERT_EQ(tables[0]->get(Whole(i)), number(i));
    ASSERT_EQ(tables[1]->get(Whole(i)), number(-i));
  }
  EXPECT_EQ(tables[0]->get(Whole(kItems + 1)), nil);
}

TEST_F(Tables, AgreeWithAMapWhereHolesAreAllowed) {
  EXPECT_TRUE(rc::check([] {
    Table* table = Table::make();
    table->allow_holes();
    kept.set(table);
    Model model;
    const int32_t spread = 1 << below(16);
    for (int step = 1; step <= 300; ++step) {
      const Value key = below(8) == 0 ? some_key() : number(below(spread) - 1);
      const Value value = some_value();
      RC_ASSERT(table->get(key) == model.get(key));
      if (key.is_number() && below(2) == 0) {
        table->set_in_lookup(key.number(), value);
      } else {
        table->set(key, value);
      }
      model.set(key, value);
    }
    heap::collect();
    RC_ASSERT(model.matches(*table));
  }));
}

TEST_F(Tables, KnowWhichRunsOfItemsTheirArrayHas) {
  EXPECT_TRUE(rc::check([] {
    Table* table = Table::make();
    const int32_t kind = below(3);
    if (kind == 1) table->allow_holes();
    if (kind == 2) table->allow_holes_but_count();
    kept.set(table);
    Model model;
    const int32_t disorder = 2 << below(8);
    for (int32_t step = 1, next = 1; step <= 200; ++step) {
      const bool is_in_order = below(disorder) != 0;
      const Value key = is_in_order ? number(next++) : some_key();
      const Value value = is_in_order ? number(step) : some_value();
      table->set(key, value);
      model.set(key, value);

      const int32_t first = below(next + 1);
      const int32_t last = first + below(9) - 1;
      bool has_all = first >= 1 && first <= last && last <= std::ssize(table->array());
      for (int32_t index = first; index <= last; ++index) {
        has_all = has_all && !model.get(number(index)).is_nil();
      }
      RC_ASSERT(table->has_items(first, last) == has_all);
    }
    heap::collect();
    RC_ASSERT(model.matches(*table));
  }));
}

TEST_F(Tables, AllowHolesOnlyWhileKeysAreCloseEnough) {
  const auto array_size_for = [](int32_t step) {
    Table* table = Table::make();
    table->allow_holes();
    for (int32_t key = step; key <= 4096; key += step) {
      table->set(number(key), true);
    }
    return table->array().size();
  };
  EXPECT_EQ(array_size_for(3), 4096U);
  // The first 128 keys may be in the array however few of them are used.
  EXPECT_EQ(array_size_for(128), 128U);
  EXPECT_EQ(array_size_for(129), 0U);
}

TEST_F(Tables, AllowMoreHolesForKeysThatComeAndGo) {
  constexpr int32_t kRange = 4096;
  constexpr int32_t kKeys = 100;
  const auto key = [](int32_t index) { return number(index * 41 % kRange + 1); };
  Table* table = Table::make();
  table->allow_holes();
  for (int32_t i = 0; i < kRange; ++i) {
    table->set(key(i + kKeys), true);
    table->set(key(i), nil);
  }
  EXPECT_EQ(table->array().size(), size_t{kRange});
}

TEST_F(Tables, CanBeEmptiedDuringATraversal) {
  EXPECT_TRUE(rc::check([] {
    Table* table = Table::make();
    for (int32_t count = below(60); count > 0; --count) {
      table->set(some_key(), true);
    }
    size_t left = entries_of(*table).size();
    for (Table::Entry entry;; --left) {
      auto wrong_hint = static_cast<uint32_t>(below(60));
      RC_ASSERT(table->next(entry, wrong_hint));
      if (entry.key.is_nil()) break;
      table->set(entry.key, nil);
    }
    RC_ASSERT(left == 0U);
    RC_ASSERT(entries_of(*table).empty());
  }));
}

TEST_F(Tables, VisitNumberKeysInTheConsolesOrder) {
  const auto order = [](const std::vector<int32_t>& keys) {
    Table* table = Table::make();
    for (const int32_t key : keys) {
      table->set(Whole(key), true);
    }
    std::vector<int32_t> visited;
    for (const Table::Entry& entry : entries_of(*table)) {
      visited.push_back(entry.key.number().to_int());
    }
    return visited;
  };
  EXPECT_EQ(order({100, 200, 300, 400}), (std::vector{300, 100, 200, 400}));
  EXPECT_EQ(order({2, 4, 6, 8}), (std::vector{6, 4, 2, 8}));
}

TEST_F(Tables, WrapToANegativeKeyAfterTheLargestIndex) {
  Table* table = Table::make();
  for (int32_t i = 1; i <= 32768; ++i) {
    table->append(number(i));
  }
  EXPECT_EQ(table->length(), 32767);
  EXPECT_EQ(table->get(Whole(32767)), number(32767));
  EXPECT_EQ(table->get(Whole(-32768)), number(-32768));
}

TEST_F(Tables, AreNotRehashedForEachKeyThatComesAndGoes) {
  constexpr int32_t kKeys = 2048;
  const auto key = [](int32_t index) { return Fixed::from_raw(2 * index + 1); };
  Table* table = Table::make();
  for (int32_t i = 0; i < kKeys; ++i) {
    table->set(key(i), true);
  }
  const size_t bytes_when_full = heap::bytes_in_use();
  for (int32_t i = 0; i < kKeys; ++i) {
    table->set(key(i), nil);
    table->set(key(i + 3 * kKeys + 7), true);
  }
  EXPECT_LT(heap::bytes_in_use(), 10 * bytes_when_full);
  EXPECT_EQ(entries_of(*table).size(), size_t{kKeys});
}

TEST_F(Tables, WeakKeysKeepTheirValuesOnlyWhileTheyLive) {
  Table* mode = Table::make();
  mode->set(Name::kMode, String::from("k"));
  Table* weak = Table::make();
  weak->set_metatable(mode);
  kept.set(weak);

  // Each key is reached only through the value of the one before it.
  Value key = Table::make();
  also_kept.set(key);
  for (int link = 0; link < 10; ++link) {
    const Value next = Table::make();
    weak->set(key, next);
    key = next;
  }
  heap::collect();
  EXPECT_EQ(entries_of(*weak).size(), 10U);
  also_kept.set(nil);
  heap::collect();
  EXPECT_EQ(entries_of(*weak).size(), 0U);
}

// Whether a collection drops few strings or most, each that is left can still be found.
TEST_F(Tables, KeepTheirStringsInterned) {
  constexpr int32_t kCount = 4000;
  const auto text = [](int32_t index) { return String::from("text " + std::to_string(index)); };
  Table* table = Table::make();
  kept.set(table);
  for (const int32_t kept_in_ten : {9, 6, 1}) {
    for (int32_t i = 1; i <= kCount; ++i) {
      String* string = text(i);
      table->set(Whole(i), i % 10 < kept_in_ten ? string : nil);
    }
    heap::collect();
    for (int32_t i = 1; i <= kCount; ++i) {
      ASSERT_EQ(table->get(Whole(i)) == text(i), i % 10 < kept_in_ten) << i;
    }
  }
}

TEST_F(Tables, GarbageCyclesAreFreed) {
  heap::collect();
  const size_t bytes_before = heap::bytes_in_use();
  for (int32_t i = 0; i < 5000; ++i) {
    Table* table = Table::make();
    table->append(table);
    table->set(Value(String::from("key " + std::to_string(i))), table);
  }
  heap::collect();
  EXPECT_LE(heap::bytes_in_use(), bytes_before);
}

}  // namespace
}  // namespace cw::lua
