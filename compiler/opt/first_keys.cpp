#include "compiler/opt/first_keys.h"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "compiler/opt/rewriter.h"
#include "runtime/lua/arithmetic.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Name;
using ir::Object;
using ir::Op;
using ir::Operand;
namespace kind = ir::kind;

// A larger shift would leave much of a small array empty.
constexpr int32_t kLargestShift = 33;

bool may_use_number_key(const Instruction& each) {
  return (each.op == Op::kGetIndex || each.op == Op::kSetIndex) &&
         each.operands[1].type.may_be(kind::kNumber);
}

// Guesses the least value of each register, from where the loops start. A wrong guess costs only
// speed.
class LeastValues {
 public:
  explicit LeastValues(const ir::Function& function) : least_(function.registers.size()) {}

  std::optional<Fixed> of(const Operand& operand) const {
    return operand.is_register() ? least_[operand.index] : operand.constant_number();
  }

  void note(const Instruction& each) {
    if (each.op == Op::kForNext) return;
    const std::optional<Fixed> least = guess(each);
    for (const ir::Register result : each.results) {
      least_[result] = least;
    }
  }

 private:
  std::optional<Fixed> guess(const Instruction& each) const {
    if (each.op == Op::kCopy) return of(each.operands[0]);
    if (each.op == Op::kForBegin) return of(each.operands[of(each.operands[2]) < Fixed() ? 1 : 0]);
    if (each.op != Op::kArithmetic || lua::is_peek(each.name)) return std::nullopt;
    const std::optional<Fixed> a = of(each.operands.front());
    const std::optional<Fixed> b = of(each.operands.back());
    const bool is_zero_product = each.name == Name::kMultiply && (a == Fixed() || b == Fixed());
    if (is_zero_product || each.name == Name::kModulo || each.name == Name::kAnd) return Fixed();
    return a && b ? std::optional(lua::compute(each.name, *a, *b)) : std::nullopt;
  }

  std::vector<std::optional<Fixed>> least_;
};

class Renumberer {
 public:
  Renumberer(ir::Program& program, AbstractHeap& heap)
      : program_(program), groups_(program.constructors.size()) {
    for (uint32_t id = 0; id < groups_.size(); ++id) {
      const ir::Constructor& made = program.constructors[id];
      groups_[id] = {
          .parent = id,
          .is_barred = !made.is_only_looked_up || made.item_count != 0 ||
                       heap.facts({Object::Origin::kConstructor, id}).is_reached_otherwise};
    }
  }

  void run() {
    for (const ir::Function& function : program_.functions) {
      LeastValues least(function);
      ir::for_each_instruction(function, [&](const Instruction& each) {
        if (may_use_number_key(each)) note_access(each, least.of(each.operands[1]));
        if (each.op == Op::kSetItems) note_access(each, std::nullopt);
        least.note(each);
      });
    }
    for (ir::Function& function : program_.functions) {
      Rewriter rewriter(function);
      rewriter.rewrite([&](const Instruction& each, size_t /*position*/) {
        return (may_use_number_key(each) || each.op == Op::kSetItems) && shift_key(rewriter, each);
      });
    }
    for (uint32_t id = 0; id < groups_.size(); ++id) {
      uint32_t& room = program_.constructors[id].later_items;
      if (room != 0 && !group_of(id).is_barred) room += group_of(id).shift;
    }
  }

 private:
  // Constructors whose tables meet are joined by union-find. Only a root's other members count.
  struct Group {
    uint32_t parent = 0;
    bool is_barred = false;
    int32_t shift = 0;
  };

  Group& group_of(uint32_t id) {
    while (groups_[id].parent != id) {
      id = groups_[id].parent = groups_[groups_[id].parent].parent;
    }
    return groups_[id];
  }

  // Null if no constructor's table comes to the access. Constructors sort first in a set.
  Group* group_at(const Instruction& access) {
    const std::span<const Object> tables = program_.object_sets[access.operands[0].type.tables];
    if (tables.empty() || tables.front().origin != Object::Origin::kConstructor) return nullptr;
    return &group_of(tables.front().index);
  }

  void note_access(const Instruction& access, std::optional<Fixed> least_key) {
    Group* const group = group_at(access);
    if (group == nullptr) return;
    for (const Object table : program_.object_sets[access.operands[0].type.tables]) {
      if (table.origin != Object::Origin::kConstructor) {
        group->is_barred = true;
        continue;
      }
      Group& joined = group_of(table.index);
      group->is_barred = group->is_barred || joined.is_barred;
      group->shift = std::max(group->shift, joined.shift);
      joined.parent = group->parent;
    }
    if (!access.is_raw || access.operands[0].type.may_be(kind::kString)) group->is_barred = true;
    if (access.op != Op::kSetIndex || !least_key || !least_key->is_whole()) return;
    const int32_t shift = 1 - least_key->to_int();
    if (shift <= kLargestShift) group->shift = std::max(group->shift, shift);
  }

  bool shift_key(Rewriter& rewriter, Instruction access) {
    const Group* const group = group_at(access);
    if (group == nullptr || group->is_barred || group->shift == 0) return false;
    const Fixed shift(group->shift);
    if (access.op == Op::kSetItems) {
      access.index += group->shift;
    } else if (const std::optional<Fixed> constant = access.operands[1].constant_number()) {
      access.operands[1] = Operand::number(*constant + shift);
    } else {
      Operand& key = access.operands[1];
      key.index =
          rewriter.compute({.op = Op::kShiftKey, .operands = {key, Operand::number(shift)}}).index;
      rewriter.function().registers[key.index].kinds = key.type.kinds;
    }
    rewriter.add(std::move(access));
    return true;
  }

  ir::Program& program_;
  std::vector<Group> groups_;
};

}  // namespace

void renumber_from_first_keys(ir::Program& program, AbstractHeap& heap) {
  Renumberer(program, heap).run();
}

}  // namespace cw::opt
