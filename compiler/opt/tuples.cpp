#include "compiler/opt/tuples.h"

#include <algorithm>
#include <optional>
#include <ranges>

namespace cw::opt {
namespace {

using ir::Op;

bool has_room(const ir::Program& program, ir::Object table, Fixed key) {
  if (table.origin != ir::Object::Origin::kConstructor) return false;
  const ir::Constructor& made = program.constructors[table.index];
  return key.is_whole() && key.raw() > 0 &&
         static_cast<uint32_t>(key.to_int()) <= made.item_count + made.later_items;
}

// Whether the table never has a key but those of its constructor's items. Those then stay where
// they were made, just after its header.
bool has_only_its_items(const ir::Program& program, AbstractHeap& heap, ir::Object table) {
  const ir::Constructor& made = program.constructors[table.index];
  const TableFacts& facts = heap.facts(table);
  const auto is_own_item = [&](ir::Name field) {
    return is_index_field(field) && field <= field_for_index(Fixed(made.item_count));
  };
  return made.item_count != 0 && made.layout.empty() && made.later_items + made.later_keys == 0 &&
         !facts.is_reached_otherwise && !facts.has_moving_items && !facts.has_computed_keys() &&
         std::ranges::all_of(std::views::keys(facts.fields), is_own_item);
}

// A store that fills a hole or makes one must update the table's length, and so cannot be direct.
bool only_replaces(AbstractHeap& heap, const ir::Instruction& store, Fixed key) {
  const ir::Name field = field_for_index(key);
  return field != ir::Name::kNone && !store.operands[2].type.may_be(ir::kind::kNil) &&
         !heap.field(store.operands[0].type, field).may_be(ir::kind::kNil);
}

}  // namespace

void index_tuples_directly(ir::Program& program, AbstractHeap& heap) {
  for (ir::Function& function : program.functions) {
    ir::for_each_instruction(function, [&](ir::Instruction& access) {
      if ((access.op != Op::kGetIndex && access.op != Op::kSetIndex) || !access.is_raw) return;
      const std::optional<Fixed> key = access.operands[1].constant_number();
      const std::span<const ir::Object> tables =
          program.object_sets[access.operands[0].type.tables];
      if (!key || tables.empty()) return;
      access.is_in_array =
          std::ranges::all_of(tables,
                              [&](ir::Object table) { return has_room(program, table, *key); }) &&
          (access.op == Op::kGetIndex || only_replaces(heap, access, *key));
      access.item_is_inline =
          access.is_in_array && std::ranges::all_of(tables, [&](ir::Object table) {
            return has_only_its_items(program, heap, table);
          });
    });
  }
}

}  // namespace cw::opt
