#include "compiler/opt/inference.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "compiler/ir/liveness.h"
#include "compiler/ir/symbols.h"
#include "compiler/opt/interpreter.h"
#include "stdlib/globals.h"

namespace cw::opt {
namespace {

using ir::Object;
using ir::Op;
namespace kind = ir::kind;

// This much work takes a few seconds. Real carts need a small part of it.
constexpr uint64_t kMostWork = 30'000'000;
constexpr uint64_t kStepsPerFunction = 8;
constexpr uint64_t kStepsPerNative = 16;

bool is_type_test(Op op) { return op == Op::kIsNil || op == Op::kIsType || op == Op::kIsFunction; }

// Sets every fact to `kinds`: none before inference, and any if it gives up.
void reset_facts(ir::Program& program, ir::Kinds kinds) {
  for (ir::Global& global : program.globals) {
    global.kinds = kinds;
  }
  for (ir::Function& function : program.functions) {
    for (ir::RegisterInfo& reg : function.registers) {
      reg.kinds = kinds;
    }
    ir::for_each_instruction(function, [&](ir::Instruction& instruction) {
      instruction.is_raw = false;
      instruction.only_reads = false;
      instruction.may_run.clear();
      instruction.open_count.reset();
      for (ir::Operand& operand : instruction.operands) {
        operand.type = {operand.is_register() ? kinds : operand.type.kinds};
      }
    });
    function.is_reached = kinds != 0;
  }
}

}  // namespace

Interpreter::Interpreter(ir::Program& program, std::span<const ir::Builtin> builtins)
    : program_(program),
      builtins_(builtins),
      heap_(program.object_sets),
      strings_(program.object_sets),
      functions_(program.functions.size()),
      globals_(program.globals.size()),
      boxes_(program.box_count) {
  for (ir::FunctionId id = 0; id < functions_.size(); ++id) {
    functions_[id].captures.resize(program.functions[id].captures.size());
  }
  for (size_t index = 1; index < program.names.size(); ++index) {
    names_[program.names[index]] = static_cast<ir::Name>(index);
  }
  if (program.has_environment) define_environment();
}

ir::Name Interpreter::name_of_text(std::string_view text) {
  const size_t fresh = std::min<size_t>(kFirstUnnamedField + names_.size(), kLastFieldNumber);
  return names_.try_emplace(std::string(text), static_cast<ir::Name>(fresh)).first->second;
}

void Interpreter::define_environment() {
  const Object environment = {Object::Origin::kEnvironment};
  const auto define = [&](std::string_view text, Type type) {
    heap_.define_field(environment, name_of_text(text), type);
  };
  for (ir::BuiltinId id = 0; id < ir::builtins().size(); ++id) {
    define(ir::builtins()[id].name, heap_.type_of({Object::Origin::kBuiltin, id}));
  }
  for (size_t i = 0; i < std::size(lib::kGlyphGlobalBits); ++i) {
    const std::string glyph(1, static_cast<char>(lib::kFirstGlyphGlobal + i));
    define(glyph, ir::predefined_value(glyph).type);
  }
  define(lib::kPauseMenuGlobal, heap_.type_of({Object::Origin::kBuiltinTable}));
}

// A site would not do, since all the calls of one builtin on a line share theirs. Number 0 is the
// pause menu's table.
Object Interpreter::made_here(Object::Origin origin) {
  const auto fresh = static_cast<uint32_t>(maker_numbers_.size() + 1);
  return {origin, maker_numbers_.try_emplace(now_->instruction, fresh).first->second};
}

bool Interpreter::must_give_up() const {
  return unmodelled_ != nullptr || steps_ + heap_.work() > kMostWork;
}

Inference Interpreter::run() && {
  program_.has_coroutines = false;
  functions_[ir::kMain].arguments = ValueList::exactly({});
  while (heap_.grew() && !must_give_up()) {
    ++passes_;
    for (ir::FunctionId id = 0; id < functions_.size(); ++id) {
      if (functions_[id].arguments.occurs()) interpret(id);
    }
  }
  if (unmodelled_ != nullptr)
    return {.why_not = "the builtin '" + std::string(unmodelled_->name) + "' has no model"};
  if (must_give_up()) return {.why_not = "too many kinds of table and function flow together"};
  Inference inference = {.heap = std::move(heap_)};
  for (const std::string& text : strings_.all()) {
    inference.names_of_strings.push_back(name_of_text(text));
  }
  return inference;
}

void Interpreter::interpret(ir::FunctionId id) {
  ir::Function& function = program_.functions[id];
  FunctionState& state = functions_[id];
  if (!state.flow) {
    function.is_reached = true;
    state.live = ir::live_on_entry(function, state.flow.emplace(function));
    state.entry_copies = find_entry_copies(function, *state.flow);
    state.on_entry.resize(function.blocks.size());
  }
  Activation activation = {
      .id = id, .registers = std::vector<Type>(function.registers.size()), .open = {}};
  Activation* const outer = std::exchange(now_, &activation);
  for (size_t i = 0; i < function.parameters.size(); ++i) {
    set_register(function.parameters[i], state.arguments.at(i));
  }
  flow_to(function.blocks.front().label, ir::kNoBlock);

  do {
    activation.must_repeat = false;
    for (const size_t position : state.flow->order()) {
      const std::optional<std::vector<Type>>& on_entry = state.on_entry[position];
      if (!on_entry) continue;
      for (size_t i = 0; i < on_entry->size(); ++i) {
        activation.registers[state.live[position][i]] = (*on_entry)[i];
      }
      ir::Block& block = function.blocks[position];
      steps_ += 2 * block.instructions.size() + on_entry->size();
      for (ir::Instruction& instruction : block.instructions) {
        execute(instruction);
      }
      if (block.terminator().op == Op::kBranch) {
        follow_branch(block, position);
        continue;
      }
      for (const ir::Label target : block.terminator().targets) {
        flow_to(target, position);
      }
    }
  } while (activation.must_repeat && !must_give_up());
  now_ = outer;
}

void Interpreter::flow_to(ir::Label label, size_t from) {
  FunctionState& state = functions_[now_->id];
  const size_t to = state.flow.value().position(label);
  const std::vector<ir::Register>& live = state.live[to];
  std::optional<std::vector<Type>>& on_entry = state.on_entry[to];
  bool grew = !on_entry;
  if (!on_entry) on_entry.emplace(live.size());
  for (size_t i = 0; i < live.size(); ++i) {
    const Type wider = join((*on_entry)[i], now_->registers[live[i]]);
    grew = std::exchange((*on_entry)[i], wider) != wider || grew;
  }
  const bool goes_back = from != ir::kNoBlock && state.flow->is_ancestor(to, from);
  if (grew && goes_back) now_->must_repeat = true;
}

// On each side of the branch, narrows the type of the condition and of the value that it tested.
void Interpreter::follow_branch(const ir::Block& block, size_t position) {
  const ir::Instruction& branch = block.terminator();
  const ir::Operand& condition = branch.operands.front();
  const auto before =
      std::find_if(block.instructions.rbegin() + 1, block.instructions.rend(),
                   [](const ir::Instruction& each) { return each.op != Op::kCharge; });
  const bool follows_test = before != block.instructions.rend() && is_type_test(before->op) &&
                            condition.is_register() && before->results.front() == condition.index &&
                            before->operands.front().is_register() &&
                            before->operands.front().index != condition.index;
  for (const bool truth : {true, false}) {
    const Type side = condition.type.only(truth ? kind::kTruthy : kind::kFalsy);
    if (side.kinds == 0) continue;
    if (condition.is_register()) now_->registers[condition.index] = side;
    if (follows_test) now_->registers[before->operands.front().index] = tested(*before, truth);
    flow_to(branch.targets[truth ? 0 : 1], position);
  }
}

// What the operand of a type test can be, given the outcome.
ir::Type Interpreter::tested(const ir::Instruction& test, bool outcome) {
  Type type = test.operands.front().type;
  if (test.op != Op::kIsFunction) {
    const ir::Kinds kinds = test.op == Op::kIsNil ? kind::kNil : ir::kinds_named(test.name);
    return outcome ? type.only(kinds) : type.without(kinds);
  }
  const Object function = {Object::Origin::kFunction, test.index};
  const std::span<const Object> possible = program_.object_sets[type.functions];
  std::vector<Object> others(possible.begin(), possible.end());
  const bool is_possible = std::erase(others, function) != 0;
  if (outcome) return is_possible ? heap_.type_of(function) : Type{};
  if (others.empty()) return type.without(kind::kFunction);
  type.functions = program_.object_sets.intern(std::move(others));
  return type;
}

ValueList Interpreter::call(Type callee, const ValueList& arguments) {
  ValueList results;
  if (!arguments.occurs() || must_give_up()) return results;
  const auto call_each = [&](Type functions, const ValueList& passed) {
    results.absorb(program_.object_sets, call_functions(functions.functions, passed));
    for (const Object function : program_.object_sets[functions.functions]) {
      if (function.origin == Object::Origin::kFunction) continue;
      steps_ += kStepsPerNative;
      results.absorb(program_.object_sets, call_native(function, passed));
    }
  };
  call_each(callee, arguments);
  if (const Type handler = handlers(callee, ir::Name::kCall); handler.kinds != 0) {
    call_each(handler, arguments.after({callee.only(kind::kTable)}));
  }
  return results;
}

ValueList Interpreter::call_native(Object native, const ValueList& arguments) {
  if (now_->is_in_native) {
    NestedCalls& nested = nested_calls_[now_->instruction];
    heap_.widen(nested.callees, heap_.type_of(native));
    heap_.widen(nested.arguments, arguments);
    return nested.results;
  }
  const auto model = [this](Object callee, const ValueList& passed) {
    if (callee.origin == Object::Origin::kBuiltin) return call_builtin(callee.index, passed);
    return ValueList::exactly({all_step(iterated_[callee.index])});
  };
  now_->is_in_native = true;
  ValueList results = model(native, arguments);
  if (const auto found = nested_calls_.find(now_->instruction); found != nested_calls_.end()) {
    NestedCalls& nested = found->second;
    for (const Object callee : program_.object_sets[nested.callees.functions]) {
      heap_.widen(nested.results, model(callee, ValueList(nested.arguments)));
    }
  }
  now_->is_in_native = false;
  return results;
}

Interpreter::SharedCall& Interpreter::shared_call(ir::ObjectSets::Id set) {
  const auto [entry, is_new] = shared_calls_.try_emplace(set);
  if (!is_new) return entry->second;
  for (const Object function : program_.object_sets[set]) {
    if (function.origin == Object::Origin::kFunction)
      entry->second.callees.push_back(function.index);
  }
  return entry->second;
}

// Calls the Lua functions in the set. A cart that holds an interpreter calls the same hundreds of
// functions from hundreds of places. So all calls to one set share their arguments and results.
ValueList Interpreter::call_functions(ir::ObjectSets::Id set, const ValueList& arguments) {
  SharedCall& shared = shared_call(set);
  std::vector<ir::FunctionId>& may_run = now_->instruction->may_run;
  if (!std::ranges::includes(may_run, shared.callees))
    std::ranges::set_union(std::exchange(may_run, {}), shared.callees, std::back_inserter(may_run));
  steps_ += may_run.size() / 8;

  if (shared.arguments.absorb(program_.object_sets, arguments)) {
    for (const ir::FunctionId id : shared.callees) {
      heap_.widen(functions_[id].arguments, arguments);
      // A function is interpreted as soon as it is first reached. Otherwise a chain of calls would
      // take a pass for each link.
      if (!functions_[id].flow) interpret(id);
      steps_ += kStepsPerFunction;
    }
  }
  // Results that grow later in this pass bring on another.
  if (std::exchange(shared.pass, passes_) != passes_) {
    for (const ir::FunctionId id : shared.callees) {
      shared.results.absorb(program_.object_sets, functions_[id].results);
      steps_ += kStepsPerFunction;
    }
  }
  return shared.results;
}

Inference infer_types(ir::Program& program, std::span<const ir::Builtin> builtins) {
  reset_facts(program, 0);
  Inference inference = Interpreter(program, builtins).run();
  if (!inference.heap) reset_facts(program, kind::kAny);
  return inference;
}

}  // namespace cw::opt
