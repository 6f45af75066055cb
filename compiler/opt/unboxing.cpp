#include "compiler/opt/unboxing.h"

#include <algorithm>
#include <map>
#include <utility>

#include "compiler/ir/liveness.h"
#include "compiler/opt/calls.h"
#include "compiler/opt/copies.h"
#include "compiler/opt/rewriter.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Name;
using ir::Op;
using ir::Operand;
using ir::Register;
namespace kind = ir::kind;

// Unboxing one object can free those that it held.
constexpr int kDeepestNesting = 3;

struct Part {
  enum class Sort : uint8_t { kField, kItem, kCapture, kMetatable };

  Sort sort;
  uint32_t key = 0;  // A name, a number's bits or a capture's index. A box has capture 0.

  static Part field(Name name) { return {Sort::kField, lua::index_of(name)}; }
  static Part item(Fixed number) { return {Sort::kItem, number.bits()}; }

  friend auto operator<=>(const Part&, const Part&) = default;
};

constexpr Part kMetatable = {Part::Sort::kMetatable};

// For a use of the first operand that `may_only_look_inside`.
Part part_used(const Instruction& use) {
  switch (use.op) {
    case Op::kGetField:
    case Op::kSetField:
      return Part::field(use.name);
    case Op::kGetIndex:
    case Op::kSetIndex:
      return Part::item(use.operands[1].constant_number().value());
    case Op::kGetCapture:
      return {Part::Sort::kCapture, use.index};
    default:
      return {Part::Sort::kCapture};
  }
}

bool is_store(Op op) { return (ir::info_of(op).effects & ir::effect::kWrites) != 0; }

struct LocalObject {
  Op maker;
  const ir::Block* block;
  std::map<Part, Register> parts = {};  // All that are ever stored.
};

class Unboxer : Rewriter {
 public:
  Unboxer(const ir::Program& program, AbstractHeap& heap, ir::Function& function)
      : Rewriter(function), program_(program), heap_(heap) {}

  // Whether there were any.
  bool unbox() {
    find_local_objects();
    if (objects_.empty()) return false;
    for (auto& [reg, object] : objects_) {
      for (auto& [part, holder] : object.parts) {
        holder = function().new_register(part.sort == Part::Sort::kField ? program_.names[part.key]
                                                                         : "");
      }
    }
    rewrite([this](const Instruction& each, size_t /*position*/) { return replace(each); });
    return true;
  }

 private:
  // The part that each operand of the instruction which makes an object goes to.
  Part part_given(const Instruction& maker, uint32_t operand) const {
    if (maker.op != Op::kNewTable) return {Part::Sort::kCapture, operand};
    const std::vector<Name>& fields = program_.constructors[maker.index].fields;
    if (operand < fields.size()) return Part::field(fields[operand]);
    return Part::item(Fixed(static_cast<int32_t>(operand - fields.size() + 1)));
  }

  LocalObject* object_in(const Operand& operand) {
    const auto found = operand.is_register() ? objects_.find(operand.index) : objects_.end();
    return found == objects_.end() ? nullptr : &found->second;
  }

  void find_local_objects() {
    const std::vector<ir::Usage> usage = ir::count_usage(function());
    for (const ir::Block& block : function().blocks) {
      for (const Instruction& maker : block.instructions) {
        if (!maker.info().makes_object || usage[maker.results.front()].writes != 1) continue;
        LocalObject object = {maker.op, &block};
        for (uint32_t i = 0; i < maker.operands.size(); ++i) {
          object.parts.try_emplace(part_given(maker, i));
        }
        objects_.emplace(maker.results.front(), std::move(object));
      }
    }
    for (const ir::Block& block : function().blocks) {
      for (const Instruction& use : block.instructions) {
        for (size_t i = 0; i < use.operands.size(); ++i) {
          LocalObject* object = object_in(use.operands[i]);
          if (object != nullptr && !admit(*object, block, use, i))
            objects_.erase(use.operands[i].index);
        }
      }
    }
  }

  // Notes what a use does to the object, or returns false if it needs a real one.
  bool admit(LocalObject& object, const ir::Block& block, const Instruction& use, size_t operand) {
    if (use.op == Op::kCall) {
      // Only a table's first metatable is sure to be accepted.
      return operand == 1 && object.maker == Op::kNewTable && &block == object.block &&
             sets_metatable(use) && object.parts.try_emplace(kMetatable).second;
    }
    if (!may_only_look_inside(use, operand)) return false;
    // Indexing a closure is an error, which has to name its type.
    if ((use.op == Op::kGetCapture) != (object.maker == Op::kNewClosure)) return false;
    if (use.op == Op::kOperatorHandler || use.op == Op::kMetamethod) return true;
    if (is_store(use.op)) object.parts.try_emplace(part_used(use));
    if (use.is_raw) return true;
    // A handler that is a function would be given the table.
    return !is_store(use.op) &&
           heap_.handlers(use.operands.front().type, Name::kIndex).is_within(kind::kTable);
  }

  bool sets_metatable(const Instruction& call) const {
    return is_builtin(program_, call.operands.front(), "setmetatable") && call.results.empty() &&
           !call.gives_open && !call.takes_open && call.operands.size() == 3 &&
           call.operands.back().type.is_surely(kind::kTable | kind::kNil);
  }

  static Operand value_of(const LocalObject& object, Part part) {
    const auto found = object.parts.find(part);
    return found == object.parts.end() ? Operand() : Operand::of(found->second);
  }

  void initialise(const LocalObject& object, const Instruction& maker) {
    std::map<Part, Operand> given;
    for (uint32_t i = 0; i < maker.operands.size(); ++i) {
      given[part_given(maker, i)] = maker.operands[i];
    }
    for (const auto& [part, holder] : object.parts) {
      add(ir::copy(holder, given[part]));
    }
  }

  void add_with_stand_ins(Instruction use) {
    for (uint32_t i = 0; i < use.operands.size(); ++i) {
      if (const LocalObject* object = object_in(use.operands[i])) {
        use.operands[i] = compute({.op = Op::kStandIn,
                                   .operands = {value_of(*object, kMetatable)},
                                   .index = i,
                                   .site = use.site});
      }
    }
    add(std::move(use));
  }

  void read_or_inherit(const LocalObject& object, const Instruction& read) {
    const Operand own = value_of(object, part_used(read));
    if (!own.is_register()) {
      add_with_stand_ins(read);
      return;
    }
    const ir::Label absent = function().new_label();
    const ir::Label present = function().new_label();
    const ir::Label done = function().new_label();
    const Operand is_absent = compute({.op = Op::kIsNil, .operands = {own}});
    end_block(ir::branch(is_absent, absent, present, ir::Guard::kOwnField), absent);
    add_with_stand_ins(read);
    end_block(ir::jump(done), present);
    add(ir::copy(read.results.front(), own));
    end_block(ir::jump(done), done);
  }

  bool replace(const Instruction& each) {
    if (each.info().makes_object) {
      const LocalObject* made = object_in(Operand::of(each.results.front()));
      if (made != nullptr) initialise(*made, each);
      return made != nullptr;
    }
    const auto used = std::ranges::find_if(
        each.operands, [this](const Operand& operand) { return object_in(operand) != nullptr; });
    if (used == each.operands.end()) return false;
    const LocalObject& object = *object_in(*used);
    if (each.op == Op::kCall) {
      add(ir::copy(object.parts.at(kMetatable), each.operands.back()));
    } else if (each.op == Op::kOperatorHandler || each.op == Op::kMetamethod) {
      add_with_stand_ins(each);
    } else if (!each.is_raw) {
      read_or_inherit(object, each);
    } else if (is_store(each.op)) {
      add(ir::copy(object.parts.at(part_used(each)), each.operands.back()));
    } else {
      add(ir::copy(each.results.front(), value_of(object, part_used(each))));
    }
    return true;
  }

  const ir::Program& program_;
  AbstractHeap& heap_;
  std::map<Register, LocalObject> objects_;
};

}  // namespace

bool may_only_look_inside(const Instruction& instruction, size_t operand) {
  const bool is_indexed = instruction.op == Op::kGetIndex || instruction.op == Op::kSetIndex;
  return instruction.info().operand(operand).role == ir::Role::kInside &&
         (!is_indexed || instruction.operands[1].constant_number());
}

void unbox_local_objects(ir::Program& program, AbstractHeap& heap) {
  for (ir::Function& function : program.functions) {
    for (int depth = 0; depth < kDeepestNesting; ++depth) {
      propagate_copies_in(function);
      if (!Unboxer(program, heap, function).unbox()) break;
    }
  }
}

}  // namespace cw::opt
