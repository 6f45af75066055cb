#include "compiler/opt/layouts.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <ranges>

namespace cw::opt {
namespace {

using ir::Name;
using ir::Object;
using ir::Op;

// Limits on the slots that a constructor reserves. A field is "certain" if some store of it can
// reach only this constructor's tables. It is only "possible" if every store can reach others too.
constexpr size_t kMostCertainFields = 64;
constexpr size_t kMostPossibleFields = 8;
constexpr size_t kMostCopiedFields = 16;
constexpr size_t kMostGaps = 4;

bool is_field_access(const ir::Instruction& instruction) {
  return instruction.op == Op::kGetField || instruction.op == Op::kSetField;
}

class Planner {
 public:
  Planner(ir::Program& program, AbstractHeap& heap)
      : program_(program), heap_(heap), fields_(program.constructors.size()) {
    for (ir::Function& function : program.functions) {
      ir::for_each_instruction(function, [this](ir::Instruction& each) {
        if (is_field_access(each)) accesses_.push_back(&each);
      });
    }
  }

  void plan() {
    choose_fields();
    for (const ir::Instruction* access : accesses_) {
      share_slot(*access);
    }
    assign_slots();
    for (ir::Instruction* access : accesses_) {
      use_slot(*access);
      access->is_never_own = is_always_inherited(*access);
    }
  }

 private:
  // One field of one constructor. Fields that should share a slot are joined by union-find.
  struct Field {
    uint32_t constructor;
    Name name;
    size_t parent;
    uint32_t slot = 0;
  };

  std::span<const Object> tables_at(const ir::Instruction& access) const {
    return program_.object_sets[access.operands.front().type.tables];
  }

  const TableFacts& facts_of(uint32_t constructor) {
    return heap_.facts({Object::Origin::kConstructor, constructor});
  }

  std::vector<Name> possible_names(uint32_t constructor) {
    std::vector<Name> names;
    std::ranges::copy_if(std::views::keys(facts_of(constructor).fields), std::back_inserter(names),
                         is_real_name);
    std::ranges::sort(names);
    return names;
  }

  void add_field(uint32_t constructor, Name name) {
    if (fields_[constructor].try_emplace(name, all_fields_.size()).second) {
      all_fields_.push_back({constructor, name, all_fields_.size()});
    }
  }

  // The tables that serve as an `__index`. They get no speculative slots, since an empty slot stops
  // the runtime from caching what is inherited through the table.
  std::span<const Object> find_classes() {
    ir::ObjectSets::Id classes = ir::ObjectSets::kEmpty;
    for (uint32_t constructor = 0; constructor < fields_.size(); ++constructor) {
      const ir::Type table = heap_.type_of({Object::Origin::kConstructor, constructor});
      classes = program_.object_sets.unite(classes, heap_.field(table, Name::kIndex).tables);
    }
    return program_.object_sets[classes];
  }

  void choose_fields() {
    for (uint32_t constructor = 0; constructor < fields_.size(); ++constructor) {
      for (const Name name : program_.constructors[constructor].fields) {
        add_field(constructor, name);
      }
    }
    for (const ir::Instruction* access : accesses_) {
      const std::span<const Object> tables = tables_at(*access);
      if (access->op != Op::kSetField || tables.size() != 1 ||
          tables[0].origin != Object::Origin::kConstructor)
        continue;
      if (fields_[tables[0].index].size() < kMostCertainFields)
        add_field(tables[0].index, access->name);
    }
    const std::span<const Object> classes = find_classes();
    for (uint32_t constructor = 0; constructor < fields_.size(); ++constructor) {
      if (std::ranges::binary_search(classes, Object{Object::Origin::kConstructor, constructor}))
        continue;
      const std::vector<Name> possible = possible_names(constructor);
      const size_t most =
          facts_of(constructor).is_copied_into ? kMostCopiedFields : kMostPossibleFields;
      if (possible.size() > fields_[constructor].size() + most) continue;
      for (const Name name : possible) {
        add_field(constructor, name);
      }
    }
  }

  // Empty unless every table that comes to the access has a slot for the field.
  std::vector<size_t> fields_at(const ir::Instruction& access) const {
    std::vector<size_t> fields;
    for (const Object table : tables_at(access)) {
      if (table.origin != Object::Origin::kConstructor ||
          !fields_[table.index].contains(access.name))
        return {};
      fields.push_back(fields_[table.index].at(access.name));
    }
    return fields;
  }

  size_t root_of(size_t field) {
    size_t& parent = all_fields_[field].parent;
    if (parent != field) parent = root_of(parent);
    return parent;
  }

  void share_slot(const ir::Instruction& access) {
    const std::vector<size_t> fields = fields_at(access);
    for (const size_t field : fields) {
      all_fields_[root_of(field)].parent = root_of(fields.front());
    }
  }

  // Gives a group of fields the first slot that is free in all their constructors. False if that
  // would leave too many gaps in one of them.
  bool place_together(const std::vector<size_t>& group) {
    const auto layout_of = [this](size_t field) -> std::vector<Name>& {
      return program_.constructors[all_fields_[field].constructor].layout;
    };
    size_t place = 0;
    const auto is_taken = [&](size_t field) {
      return place < layout_of(field).size() && layout_of(field)[place] != Name::kNone;
    };
    const auto is_too_far = [&](size_t field) {
      return place >= fields_[all_fields_[field].constructor].size() + kMostGaps;
    };
    while (std::ranges::any_of(group, is_taken)) {
      ++place;
    }
    if (std::ranges::any_of(group, is_too_far)) return false;
    for (const size_t field : group) {
      layout_of(field).resize(std::max(layout_of(field).size(), place + 1));
      layout_of(field)[place] = all_fields_[field].name;
      all_fields_[field].slot = static_cast<uint32_t>(place + 1);
    }
    return true;
  }

  void assign_slots() {
    for (ir::Constructor& constructor : program_.constructors) {
      constructor.layout.clear();
    }
    std::vector<std::vector<size_t>> groups(all_fields_.size());
    for (size_t field = 0; field < all_fields_.size(); ++field) {
      groups[root_of(field)].push_back(field);
    }
    std::ranges::sort(groups, [](const std::vector<size_t>& a, const std::vector<size_t>& b) {
      return a.size() != b.size() ? a.size() > b.size() : a < b;
    });
    std::vector<size_t> unplaced;
    for (const std::vector<size_t>& group : groups) {
      if (!place_together(group)) unplaced.insert(unplaced.end(), group.begin(), group.end());
    }
    for (const size_t field : unplaced) {
      place_together({field});
    }
  }

  bool is_always_inherited(const ir::Instruction& access) {
    return access.op == Op::kGetField && !access.is_raw &&
           heap_.field(access.operands.front().type, access.name).is_within(ir::kind::kNil);
  }

  bool never_grows(Object table) {
    const TableFacts& facts = facts_of(table.index);
    const auto has_place = [&](Name name) {
      return !is_real_name(name) || fields_[table.index].contains(name);
    };
    return facts.under_computed_string.kinds == 0 &&
           std::ranges::all_of(std::views::keys(facts.fields), has_place);
  }

  void use_slot(ir::Instruction& access) {
    // The runtime has to see `__index` change, for its cache of inherited fields.
    if (access.op == Op::kSetField && access.name == Name::kIndex) return;
    const std::span<const Object> tables = tables_at(access);
    if (tables.size() == 1 && tables.front().origin == Object::Origin::kEnvironment) {
      access.slot = lua::index_of(access.name);
      return;
    }
    const std::vector<size_t> fields = fields_at(access);
    const auto agrees = [&](size_t field) {
      return all_fields_[field].slot == all_fields_[fields.front()].slot;
    };
    if (fields.empty() || !std::ranges::all_of(fields, agrees)) return;
    access.slot = all_fields_[fields.front()].slot;
    access.slot_is_inline =
        std::ranges::all_of(tables, [this](Object table) { return never_grows(table); });
  }

  ir::Program& program_;
  AbstractHeap& heap_;
  std::vector<ir::Instruction*> accesses_;
  std::vector<Field> all_fields_;
  std::vector<std::map<Name, size_t>> fields_;  // Of each constructor, into `all_fields_`.
};

}  // namespace

void lay_out_tables(ir::Program& program, AbstractHeap& heap) { Planner(program, heap).plan(); }

}  // namespace cw::opt
