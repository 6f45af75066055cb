// The abstract interpreter behind inference.h. Four files hold its methods: inference.cpp the
// fixed point, transfer.cpp and transfer_tables.cpp the instructions, and builtin_models.cpp the
// builtins.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "compiler/ir/flow.h"
#include "compiler/ir/ir.h"
#include "compiler/opt/abstract_heap.h"
#include "compiler/opt/entry_copies.h"
#include "compiler/opt/inference.h"
#include "compiler/opt/known_strings.h"
#include "compiler/opt/value_list.h"

namespace cw::opt {

// Whether it has no fraction when used as a number. A string may be any number; any other type
// raises an error or counts as 0.
inline bool is_whole(ir::Type type) {
  return !type.may_be(ir::kind::kFraction | ir::kind::kString);
}

class Interpreter {
 public:
  Interpreter(ir::Program& program, std::span<const ir::Builtin> builtins);

  Inference run() &&;

 private:
  using Type = ir::Type;

  struct FunctionState {
    ValueList arguments;
    ValueList results;
    std::vector<Type> captures;
    // The rest is made when the function is first reached.
    std::optional<ir::Flow> flow;
    EntryCopies entry_copies;
    std::vector<std::vector<ir::Register>> live;
    std::vector<std::optional<std::vector<Type>>> on_entry;  // By block, in the order of `live`.
  };

  // One run through a function.
  struct Activation {
    ir::FunctionId id;
    std::vector<Type> registers;
    ValueList open;
    ir::Instruction* instruction = nullptr;
    bool must_repeat = false;
    bool is_in_native = false;
  };

  // The calls that builtins make to other builtins at one instruction, merged into one. A builtin
  // can be passed to itself, so following each such call in turn might never end.
  struct NestedCalls {
    Type callees;
    ValueList arguments;
    ValueList results;
  };

  // The arguments that one set of functions has been given so far, and their results.
  struct SharedCall {
    std::vector<ir::FunctionId> callees;
    ValueList arguments;
    ValueList results;
    uint64_t pass = 0;  // In which the results were last gathered.
  };

  // Some of the keys that an access may have. `name` is kNone if they are no field's.
  struct Key {
    Type type;
    ir::Name name = ir::Name::kNone;
  };

  // inference.cpp
  ir::Name name_of_text(std::string_view text);
  void define_environment();
  ir::Object made_here(ir::Object::Origin origin);
  bool must_give_up() const;
  void interpret(ir::FunctionId id);
  void follow_branch(const ir::Block& block, size_t position);
  Type tested(const ir::Instruction& test, bool outcome);
  void flow_to(ir::Label label, size_t from);
  ValueList call(Type callee, const ValueList& arguments);
  ValueList call_native(ir::Object native, const ValueList& arguments);
  SharedCall& shared_call(ir::ObjectSets::Id set);
  ValueList call_functions(ir::ObjectSets::Id set, const ValueList& arguments);

  // transfer.cpp
  void execute(ir::Instruction& instruction);
  Type type_of(const ir::Operand& operand);
  Type operand(size_t index) const { return now_->instruction->operands[index].type; }
  ValueList operands_from(size_t first) const;
  void narrow(size_t index, ir::Kinds kinds);
  void set_register(ir::Register reg, Type type);
  void give(Type result);
  void give(const ValueList& results);
  void execute_operator();
  void execute_variable();
  Type arithmetic();
  void order();
  Type operator_handler();
  Type capture(Type closure, uint32_t index);
  void equal(Type a, Type b);
  Type length(Type value);
  Type concatenate();
  // The metamethods that `value` may have. If there are any, the instruction is marked as not raw.
  Type handlers(Type value, ir::Name event);
  Type call_handlers(Type handlers, std::vector<Type> arguments);
  Type call_binary_handlers(ir::Name event, Type a, Type b);
  Type join(Type a, Type b) { return unite(program_.object_sets, a, b); }

  // transfer_tables.cpp
  std::vector<Key> possible_keys();
  void execute_read();
  void execute_write();
  void execute_table();
  void execute_step();
  Type new_table();
  Type define_list(ir::Object list, const ValueList& items);
  // `name` is kNone for a computed key.
  Type index(Type object, Type key, ir::Name name);
  void assign(Type object, Type key, ir::Name name, Type value);
  // Handles a store that entry_copies.h found. False for any other, or if `__newindex` may run.
  bool copy_entry();

  // builtin_models.cpp
  ValueList call_builtin(ir::BuiltinId id, const ValueList& arguments);
  ValueList model_scalars(ir::BuiltinId id, const ValueList& arguments);
  ValueList model_list(lib::Model model, const ValueList& arguments);
  ValueList model_raw_access(lib::Model model, const ValueList& arguments);
  ValueList model_iteration(lib::Model model, const ValueList& arguments);
  ValueList model_pairs(lib::Model model, const ValueList& arguments);
  ValueList model_control(lib::Model model, const ValueList& arguments);
  ValueList model_unpack(const ValueList& arguments);
  Type new_list(const ValueList& items);
  Type all_begin(Type sequence);
  Type all_step(Type sequence);

  ir::Program& program_;
  std::span<const ir::Builtin> builtins_;
  const ir::Builtin* unmodelled_ = nullptr;  // A builtin with no model that the cart may call.
  std::unordered_map<std::string, ir::Name> names_;
  AbstractHeap heap_;
  KnownStrings strings_;
  std::vector<FunctionState> functions_;
  std::vector<Type> globals_;
  std::vector<Type> boxes_;
  std::unordered_map<const ir::Instruction*, uint32_t> maker_numbers_;
  std::map<uint32_t, Type> iterated_;  // What each call of `all` may be given.
  std::map<const ir::Instruction*, NestedCalls> nested_calls_;
  std::map<ir::ObjectSets::Id, SharedCall> shared_calls_;
  // Coroutines are not told apart.
  ValueList resumed_with_;
  ValueList yielded_;
  Type coroutine_errors_;
  Activation* now_ = nullptr;
  uint64_t passes_ = 0;
  uint64_t steps_ = 0;
};

}  // namespace cw::opt
