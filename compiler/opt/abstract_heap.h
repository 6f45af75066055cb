// What the tables from each place in the cart may hold, at any time. Access here is raw.
//
// Types only ever grow. `grew()` tells the inference that it has not reached its fixed point.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>

#include "compiler/ir/ir.h"
#include "compiler/opt/value_list.h"

namespace cw::opt {

// Two more sorts of constant key count as fields here, with numbers past the names: the first few
// indices, and strings that are no names. The last number is shared. None of them has a slot.
inline constexpr uint32_t kIndexFieldCount = 16;
inline constexpr uint32_t kFirstUnnamedField = lua::kMaxNames + kIndexFieldCount;
inline constexpr uint32_t kLastFieldNumber = UINT16_MAX;

inline bool is_real_name(ir::Name field) { return lua::index_of(field) < lua::kMaxNames; }
inline bool is_index_field(ir::Name field) {
  return !is_real_name(field) && lua::index_of(field) < kFirstUnnamedField;
}
// Or else kNone.
ir::Name field_for_index(Fixed key);

struct TableFacts {
  struct Field {
    ir::Type type;
    bool is_born_with = false;  // So it is nil only if nil is stored.
  };

  std::map<ir::Name, Field> fields;
  ir::Type under_any_string;       // All the values that have a string key.
  ir::Type under_computed_string;  // Those whose key could be any name.
  ir::Type items;                  // The values whose key is no string,
  ir::Type under_computed_item;    // those of them whose key could be any index,
  ir::Type item_keys;              // and those keys.
  ir::Type metatables;
  bool has_moving_items = false;
  bool is_copied_into = false;       // It is given all the fields of another table.
  bool is_arrangement_seen = false;  // Something depends on its length or on the order of its keys.
};

class AbstractHeap {
 public:
  explicit AbstractHeap(ir::ObjectSets& sets) : sets_(&sets) {}

  ir::Type type_of(ir::Object object);
  const TableFacts& facts(ir::Object table) { return tables_[table]; }

  void define_field(ir::Object table, ir::Name name, ir::Type value);

  // In all of these, only the tables among `tables` count.
  ir::Type field(ir::Type tables, ir::Name name);
  ir::Type element(ir::Type tables, ir::Type key);
  ir::Type keys(ir::Type tables);
  ir::Type metatables(ir::Type tables);
  // Has no kinds if there can be none.
  ir::Type handlers(ir::Type tables, ir::Name event);

  void store_field(ir::Type tables, ir::Name name, ir::Type value);
  void store_element(ir::Type tables, ir::Type key, ir::Type value);
  // Stores under each string key that `sources` have: `value`, or else what they have there.
  void store_under_strings_of(ir::Type sources, ir::Type tables, std::optional<ir::Type> value);
  void store_metatable(ir::Type tables, ir::Type metatable);
  // Any index may then hold any of the table's items, or nil.
  void note_items_moved(ir::Type tables);
  void note_arrangement_seen(ir::Type tables);

  // For any type that lives outside a function's registers.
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
    kMoved,
    kCopiedInto
  };

  // One part of all the tables in a set.
  static uint64_t key_of(ir::Type tables, Question part) {
    return uint64_t{tables.tables} << 32 | static_cast<uint32_t>(part);
  }

  // False if the same has been stored there before, which would change nothing.
  bool is_news(ir::Type tables, Question part, ir::Type value);
  template <typename Read>
  ir::Type gather(ir::Type tables, Question question, Read read);
  template <typename Write>
  void update(ir::Type tables, Write write);
  void note_value(TableFacts& table, ir::Name name, ir::Type value);
  ir::Type own_field(ir::Type tables, ir::Name name);

  ir::ObjectSets* sets_;
  std::map<ir::Object, TableFacts> tables_;
  // Answers last for one pass. They are stale only if something grew, and then another follows.
  std::unordered_map<uint64_t, ir::Type> answers_;
  std::unordered_map<uint64_t, ir::Type> stored_;
  bool grew_ = true;
  uint64_t work_ = 0;
};

}  // namespace cw::opt
