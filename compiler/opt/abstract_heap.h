// Inference's model of the heap: for each place that makes tables, the types that those tables may
// ever hold. Access here ignores metamethods.
//
// Types only ever grow. `grew()` tells the inference that it has not reached its fixed point.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "compiler/ir/ir.h"
#include "compiler/opt/value_list.h"

namespace cw::opt {

// Inference tracks two more sorts of constant key as if they were fields: the first few indices,
// and strings that are not names. Their numbers come after the names', and any that would pass the
// last number share it. These have no slots at run time.
inline constexpr uint32_t kIndexFieldCount = 16;
inline constexpr uint32_t kFirstUnnamedField = lua::kMaxNames + kIndexFieldCount;
inline constexpr uint32_t kLastFieldNumber = UINT16_MAX;

inline bool is_real_name(ir::Name field) { return lua::index_of(field) < lua::kMaxNames; }
inline bool is_index_field(ir::Name field) {
  return !is_real_name(field) && lua::index_of(field) < kFirstUnnamedField;
}
// The field that stands for a small index, or kNone for any other key.
ir::Name field_for_index(Fixed key);

struct TableFacts {
  struct Field {
    ir::Type type;
    bool is_born_with = false;  // Set from the start, so it is nil only if nil is stored.
    bool is_stored = false;     // Something other than a constructor sets it.
  };

  bool has_computed_keys() const {
    return (under_computed_item.kinds | under_computed_string.kinds) != 0;
  }

  std::unordered_map<ir::Name, Field> fields;
  ir::Type under_any_string;       // All the values that have a string key.
  ir::Type under_computed_string;  // Those stored under a string that is not known.
  ir::Type items;                  // All the values whose key is not a string.
  ir::Type under_computed_item;    // Those stored under a key that is not known.
  ir::Type item_keys;              // The keys of `items`.
  ir::Type metatables;             // It has nil only if that is set.
  bool is_born_with_metatable = false;
  bool has_moving_items = false;
  bool is_copied_into = false;       // It is given all the fields of another table.
  bool is_arrangement_seen = false;  // Something depends on its length or on the order of its keys.
  bool is_reached_otherwise = false;  // Its keys are used by more than plain reads and stores.
};

class AbstractHeap {
 public:
  explicit AbstractHeap(ir::ObjectSets& sets) : sets_(&sets) {}

  ir::Type type_of(ir::Object object);
  const TableFacts& facts(ir::Object table) { return facts_of(table); }

  void define_field(ir::Object table, ir::Name name, ir::Type value);
  void define_metatable(ir::Object table) { facts_of(table).is_born_with_metatable = true; }

  // `tables` may be any type. These ignore its values that are not tables.
  ir::Type field(ir::Type tables, ir::Name name);
  ir::Type element(ir::Type tables, ir::Type key);
  ir::Type keys(ir::Type tables);
  // It has nil if one of them may have no metatable.
  ir::Type metatables(ir::Type tables);
  // The type of a metamethod, which has no kinds if none of the tables can have it.
  ir::Type handlers(ir::Type tables, ir::Name event);
  bool surely_has_handler(ir::Type value, ir::Name event);

  // Whether `__index` leads from these tables only to other tables, and soon ends.
  bool inherits_plainly(ir::Type tables);
  // For such tables: whether each has the field, or inherits it.
  bool surely_finds(ir::Type tables, ir::Name name);
  // For such tables: whether they may inherit the field, and only constructors ever set it there.
  bool inherits_a_constant(ir::Type tables, ir::Name name);
  // Whether the collector may remove values from these tables, or from those that they inherit
  // from.
  bool may_lose_values(ir::Type tables);

  // The types of the keys from 1 up to a border, and how many of those are sure to be there.
  ValueList list_items(ir::Type tables);

  void store_field(ir::Type tables, ir::Name name, ir::Type value);
  void store_element(ir::Type tables, ir::Type key, ir::Type value);
  // For each string key of `sources`, stores `value` in `tables`. With no `value`, it stores what
  // `sources` have under that key.
  void store_under_strings_of(ir::Type sources, ir::Type tables, std::optional<ir::Type> value);
  void store_metatable(ir::Type tables, ir::Type metatable);
  // Any index may then hold any of the table's items, or nil.
  void note_items_moved(ir::Type tables);
  void note_arrangement_seen(ir::Type tables);
  void note_reached_otherwise(ir::Type tables);

  // Adds to a type that outlives one function's registers, and notes whether it grew.
  void widen(ir::Type& cell, ir::Type value);
  void widen(ValueList& cell, const ValueList& values);

  // Starts a pass over the program, and says whether anything grew in the last.
  bool grew();
  uint64_t work() const { return work_; }

 private:
  // Besides names, what can be asked of a set of tables.
  enum class Question : uint32_t {
    kItems = kLastFieldNumber + 1,
    kStringKeyed,
    kKeys,
    kMetatables,
    kArrangement,
    kReachedOtherwise,
    kMoved,
    kCopiedInto
  };

  static constexpr size_t kTableOrigins = static_cast<size_t>(ir::Object::Origin::kFunction);

  TableFacts& facts_of(ir::Object table);

  // A key for the caches below: one part of all the tables in a set.
  static uint64_t key_of(ir::Type tables, Question part) {
    return uint64_t{tables.tables} << 32 | static_cast<uint32_t>(part);
  }

  // False if this store has been made before, and so can be skipped.
  bool is_news(ir::Type tables, Question part, ir::Type value);
  template <typename Read>
  ir::Type gather(ir::Type tables, Question question, Read read);
  template <typename Write>
  void update(ir::Type tables, Write write);
  void note_value(TableFacts& table, ir::Name name, ir::Type value);
  ir::Type own_field(ir::Type tables, ir::Name name);
  bool may_be_weak(ir::Type tables);

  ir::ObjectSets* sets_;
  // By origin and then by index. Each is made when it is first asked for, and never moves.
  std::array<std::vector<std::unique_ptr<TableFacts>>, kTableOrigins> tables_;
  // Answers are cached for one pass. One is stale only if something grew, and then another pass
  // follows.
  std::unordered_map<uint64_t, ir::Type> answers_;
  std::unordered_map<uint64_t, ir::Type> stored_;
  bool grew_ = true;
  uint64_t work_ = 0;
};

}  // namespace cw::opt
