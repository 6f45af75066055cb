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

// Unboxing one object can stop those that it held from escaping, so the pass repeats.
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

// The part of its first operand that an instruction uses, given that `may_only_look_inside` holds.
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
  const ir::Block* block;               // Where it is made, if that is the register's only write.
  std::map<Part, Register> parts = {};  // All that are ever stored.
  bool is_shared = false;               // It is copied from or to another register.
  bool may_change_once_shared = false;
};

class Unboxer : Rewriter {
 public:
  Unboxer(const ir::Program& program, AbstractHeap& heap, ir::Function& function)
      : Rewriter(function), program_(program), heap_(heap) {}

  // Returns whether it unboxed anything.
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
    find_candidates();
    for (const ir::Block& block : function().blocks) {
      for (const Instruction& use : block.instructions) {
        for (size_t i = 0; i < use.operands.size(); ++i) {
          LocalObject* object = object_in(use.operands[i]);
          if (object != nullptr && !admit(*object, block, use, i))
            objects_.erase(use.operands[i].index);
        }
      }
    }
    std::erase_if(objects_, [](const auto& each) {
      return each.second.is_shared && each.second.may_change_once_shared;
    });
    while (agree_along_copies()) {
    }
  }

  // The registers whose every write makes an object, or copies a table.
  void find_candidates() {
    const std::vector<ir::Usage> usage = ir::count_usage(function());
    std::map<Register, uint32_t> fitting_writes;
    for (const ir::Block& block : function().blocks) {
      for (const Instruction& write : block.instructions) {
        const bool is_copy = write.op == Op::kCopy && write.operands.front().is_register() &&
                             write.operands.front().type.may_be(kind::kTable);
        if (!is_copy && !write.info().makes_object) continue;
        const Register result = write.results.front();
        const bool is_only_write = !is_copy && usage[result].writes == 1;
        if (!is_only_write && !is_copy && write.op != Op::kNewTable) continue;
        const LocalObject fresh =
            is_only_write ? LocalObject{write.op, &block} : LocalObject{Op::kNewTable, nullptr};
        LocalObject& object = objects_.try_emplace(result, fresh).first->second;
        for (uint32_t i = 0; !is_copy && i < write.operands.size(); ++i) {
          object.parts.try_emplace(part_given(write, i));
        }
        object.is_shared = object.is_shared || is_copy;
        if (is_copy) copies_.emplace_back(write.operands.front().index, result);
        ++fitting_writes[result];
      }
    }
    std::erase_if(objects_, [&](const auto& each) {
      return fitting_writes[each.first] != usage[each.first].writes;
    });
  }

  // Both ends of a copy must be unboxed, or neither, and the target needs all the source's parts.
  // Returns whether anything changed.
  bool agree_along_copies() {
    bool has_changed = false;
    for (const auto& [from, to] : copies_) {
      if (objects_.contains(from) && objects_.contains(to)) {
        std::map<Part, Register>& parts = objects_.at(to).parts;
        const size_t before = parts.size();
        if (from != to)
          parts.insert(objects_.at(from).parts.begin(), objects_.at(from).parts.end());
        has_changed = has_changed || parts.size() != before;
      } else if (objects_.erase(from) + objects_.erase(to) != 0) {
        has_changed = true;
      }
    }
    return has_changed;
  }

  // Notes what a use does to the object, or returns false if it needs a real one.
  bool admit(LocalObject& object, const ir::Block& block, const Instruction& use, size_t operand) {
    if (use.op == Op::kCopy) {
      object.is_shared = true;
      return object.maker == Op::kNewTable && use.operands.front().type.may_be(kind::kTable);
    }
    if (use.op == Op::kCall || is_store(use.op))
      object.may_change_once_shared |= object.is_shared || &block != object.block;
    if (use.op == Op::kCall) {
      // Only the first `setmetatable` is safe. A later one may raise, if the metatable is
      // protected.
      return operand == 1 && object.maker == Op::kNewTable && &block == object.block &&
             sets_metatable(use) && object.parts.try_emplace(kMetatable).second;
    }
    if (!may_only_look_inside(use, operand)) return false;
    // A closure that is indexed stays real, since the error names its type.
    if ((use.op == Op::kGetCapture) != (object.maker == Op::kNewClosure)) return false;
    if (use.op == Op::kOperatorHandler || use.op == Op::kMetamethod) return true;
    if (is_store(use.op)) object.parts.try_emplace(part_used(use));
    if (use.is_raw) return true;
    // An `__index` function would be passed the table itself.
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
    if (each.op == Op::kCopy) {
      for (const auto& [part, holder] : objects_.at(each.results.front()).parts) {
        add(ir::copy(holder, value_of(object, part)));
      }
    } else if (each.op == Op::kCall) {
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
  std::vector<std::pair<Register, Register>> copies_;  // From and to.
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
