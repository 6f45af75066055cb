#include "compiler/ir/verify.h"

#include <algorithm>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "compiler/ir/liveness.h"
#include "compiler/ir/print.h"

namespace cw::ir {
namespace {

class Verifier {
 public:
  Verifier(const Program& program, const Function& function)
      : program_(program), function_(function), is_placed_(function.label_count) {}

  void verify() {
    for (const Block& block : function_.blocks) {
      require(block.label < is_placed_.size() && !is_placed_[block.label],
              "a label is placed once");
      is_placed_[block.label] = true;
      require(!block.instructions.empty(), "a block is not empty");
    }
    for_each_instruction(function_, [this](const Instruction& each) { check_numbers(each); });
    for (const Block& block : function_.blocks) {
      check_structure(block);
    }
    const Flow flow(function_);
    check_definitions(flow);
    if (!function_.is_reached) return;
    for_each_in_flow_order(function_, without_impossible_edges(flow),
                           [this](const Instruction& each) {
                             current_ = &each;
                             check_types(each);
                             check_facts(each);
                             check_callees(each);
                           });
  }

 private:
  void require(bool holds, const std::string& rule) const {
    if (holds) return;
    std::string message = "bad IR in " + function_.name + ": " + rule;
    if (current_ != nullptr) message += ", at `" + print(program_, function_, *current_) + "`";
    throw std::logic_error(message);
  }

  // These come first, since an instruction that fails them cannot even be printed.
  void check_numbers(const Instruction& instruction) const {
    const auto exists = [this](Register reg) { return reg < function_.registers.size(); };
    require(std::ranges::all_of(instruction.results, exists), "a result's register exists");
    for (const Operand& operand : instruction.operands) {
      require(!operand.is_register() || exists(operand.index), "an operand's register exists");
    }
    require(has_valid_subject(instruction), "an instruction's subject exists");
  }

  bool has_valid_subject(const Instruction& instruction) const {
    switch (instruction.info().subject) {
      case Subject::kName:
        return instruction.name != Name::kNone &&
               lua::index_of(instruction.name) < program_.names.size();
      case Subject::kGlobal:
        return instruction.index < program_.globals.size();
      case Subject::kBox:
        return instruction.index < program_.box_count;
      case Subject::kConstructor:
        return instruction.index < program_.constructors.size();
      case Subject::kFunction:
        return instruction.index < program_.functions.size();
      case Subject::kNone:
      case Subject::kCycles:
      case Subject::kNumber:
        break;
    }
    return true;
  }

  void check_structure(const Block& block) {
    bool list_is_open = false;
    for (const Instruction& instruction : block.instructions) {
      current_ = &instruction;
      const bool is_last = &instruction == &block.terminator();
      require(instruction.info().ends_block() == is_last, "a terminator ends each block");
      if (instruction.op != Op::kCharge) {
        require(instruction.takes_open == list_is_open, "an open list is taken at once");
        list_is_open = instruction.gives_open;
      }
      check_shape(instruction);
    }
    current_ = nullptr;
  }

  void check_shape(const Instruction& instruction) const {
    const OpInfo& info = instruction.info();
    const size_t operands = instruction.operands.size();
    const size_t results = instruction.results.size();
    require(info.more ? operands >= info.operands.size() : operands == info.operands.size(),
            "it has its opcode's operands");
    require(results >= info.results.least && results <= info.results.most,
            "it has its opcode's results");
    require(!instruction.takes_open || info.takes_open, "it can take an open list");
    require(!instruction.gives_open || (info.results.may_be_open && results == 0),
            "it can give an open list");
    require(instruction.targets.size() == info.targets.value_or(0), "it has its opcode's targets");
    for (const Label target : instruction.targets) {
      require(target < is_placed_.size() && is_placed_[target], "a target exists");
      require(target != function_.blocks.front().label, "nothing jumps to the entry");
    }
    if (instruction.op == Op::kNewTable) {
      const Constructor& constructor = program_.constructors[instruction.index];
      require(operands == constructor.fields.size() + constructor.item_count,
              "a table is given its fields and items");
    } else if (instruction.op == Op::kNewClosure) {
      require(operands == program_.functions[instruction.index].captures.size(),
              "a closure is given its captures");
    } else if (instruction.op == Op::kGetCapture) {
      require(instruction.index < program_.functions.at(instruction.capturer).captures.size(),
              "a capture exists");
    } else if (instruction.op == Op::kAppend || instruction.op == Op::kTrim ||
               instruction.op == Op::kForNext) {
      require(instruction.operands.front().is(instruction.results.front()),
              "it writes the register that it reads");
    }
  }

  // Inference says nothing of the side of a branch that it has shown is never taken.
  Flow without_impossible_edges(const Flow& flow) const {
    std::vector<Flow::Blocks> successors(flow.size());
    for (size_t block = 0; block < flow.size(); ++block) {
      const Instruction& last = function_.blocks[block].terminator();
      for (size_t side = 0; side < last.targets.size(); ++side) {
        const Kinds taken_by = side == 0 ? kind::kTruthy : kind::kFalsy;
        if (last.op != Op::kBranch || last.operands.front().type.may_be(taken_by))
          successors[block].push_back(flow.successors(block)[side]);
      }
    }
    return Flow(std::move(successors));
  }

  // Anything fits a place with no kinds, since that is in code that never runs.
  static bool fits(const Operand& operand, Kinds place) {
    return operand.type.kinds == kind::kAny || place == 0 || operand.type.is_within(place);
  }

  Kinds kinds_of(Register reg) const { return function_.registers[reg].kinds; }

  void check_types(const Instruction& instruction) const {
    const OpInfo& info = instruction.info();
    const std::vector<Operand>& operands = instruction.operands;
    for (size_t i = 0; i < operands.size(); ++i) {
      if (!operands[i].is_register()) continue;
      require(fits(operands[i], kinds_of(operands[i].index)), "an operand fits its register");
      require(fits(operands[i], info.operand(i).required), "an operand has the type required");
    }
    // An instruction that never gets an operand never runs, and so adds nothing to its register.
    const auto never_comes = [](const Operand& operand) { return operand.type.kinds == 0; };
    if (!instruction.results.empty() && std::ranges::none_of(operands, never_comes)) {
      const Kinds result = kinds_of(instruction.results.front());
      require(result == 0 || (result & info.gives) != 0, "the result fits its register");
    }
    if (instruction.op == Op::kCopy) {
      require(fits(operands.front(), kinds_of(instruction.results.front())),
              "a copy fits its register");
    } else if (instruction.op == Op::kSetGlobal) {
      require(fits(operands.front(), program_.globals[instruction.index].kinds),
              "a value fits its global");
    } else if (instruction.op == Op::kReturn && function_.results) {
      require(!instruction.takes_open && std::ranges::equal(operands, *function_.results, fits),
              "it returns what its function is said to");
    }
  }

  void check_facts(const Instruction& instruction) const {
    const Op op = instruction.op;
    require(!instruction.is_initialised || op == Op::kGetGlobal, "only a global is initialised");
    require(!instruction.interns || op == Op::kGetGlobal,
            "only a global is interned as it is read");
    require(!instruction.is_lookup || op == Op::kSetIndex, "only a store is marked as a look-up's");
    require(!instruction.is_never_own || op == Op::kGetField, "only a field is always inherited");
    require(instruction.class_slot == 0 || (op == Op::kGetField && instruction.only_reads),
            "only a field that is plainly inherited has a slot in its class");
    const bool is_look_up = op == Op::kGetField || op == Op::kGetIndex;
    require(!instruction.only_reads || is_look_up || op == Op::kOperatorHandler,
            "only a look-up is known to run nothing");
    require(!instruction.is_tentative || is_look_up || op == Op::kLength,
            "only a read of a table is tentative");
    require(!instruction.open_count || instruction.gives_open, "only an open list has a count");
    require(instruction.guard == Guard::kNone || op == Op::kBranch, "only a branch is a guard");
    require(instruction.tail == Tail::kNo || op == Op::kCall, "only a call is a tail call");
    require(instruction.tail != Tail::kBounces || instruction.gives_open, "a bounce is open");
    require(!instruction.slot_is_inline || instruction.slot != 0, "an inline slot is a slot");
    require(!instruction.is_in_array || ((op == Op::kGetIndex || op == Op::kSetIndex) &&
                                         instruction.operands[1].type.is_surely(kind::kWhole)),
            "only a whole index is known to be in the array");
    if (instruction.item_is_inline) {
      for (const Object table : program_.object_sets[instruction.operands.front().type.tables]) {
        require(program_.constructors[table.index].layout.empty(),
                "no slot comes before an inline item");
      }
    }
    if (instruction.slot == 0) return;
    require(op == Op::kGetField || op == Op::kSetField, "only a field has a slot");
    for (const Object table : program_.object_sets[instruction.operands.front().type.tables]) {
      require(name_in_slot(table, instruction.slot) == instruction.name,
              "each table has the field in that slot");
    }
  }

  Name name_in_slot(Object table, uint32_t slot) const {
    if (table.origin == Object::Origin::kEnvironment) return static_cast<Name>(slot);
    if (table.origin != Object::Origin::kConstructor) return Name::kNone;
    const std::vector<Name>& layout = program_.constructors[table.index].layout;
    return slot <= layout.size() ? layout[slot - 1] : Name::kNone;
  }

  void check_callees(const Instruction& instruction) const {
    const OpInfo& info = instruction.info();
    const std::vector<FunctionId>& may_run = instruction.may_run;
    require(may_run.empty() || info.is_call || (info.has_metamethod && !instruction.is_raw),
            "only a call or a metamethod runs a function");
    require(std::ranges::adjacent_find(may_run, std::greater_equal()) == may_run.end(),
            "what it may run is listed in order");
    require(!instruction.callee || info.is_call, "only a call has a callee");
    const bool is_direct =
        instruction.callee && instruction.callee->origin == Object::Origin::kFunction;
    for (const FunctionId id : may_run) {
      const Function& callee = program_.functions.at(id);
      require(callee.is_reached, "what it may run is reached");
      require(is_direct ? callee.is_called_directly : callee.needs_entry,
              "what it may run can be called that way");
    }
    if (!is_direct) return;
    require(may_run == std::vector{instruction.callee->index},
            "a direct call runs its callee only");
    const Function& callee = program_.functions[instruction.callee->index];
    for (size_t i = 0; i < callee.parameters.size(); ++i) {
      const bool is_given = i + 1 < instruction.operands.size();
      if (!is_given && instruction.takes_open) break;
      require(fits(is_given ? instruction.operands[i + 1] : Operand(),
                   callee.registers[callee.parameters[i]].kinds),
              "an argument fits its parameter");
    }
  }

  void check_definitions(const Flow& flow) const {
    const std::vector<std::vector<Register>> live = live_on_entry(function_, flow);
    for (const Register reg : live.front()) {
      require(std::ranges::count(function_.parameters, reg) != 0,
              function_.registers[reg].name + "%" + std::to_string(reg) +
                  " is written before it is read");
    }
  }

  const Program& program_;
  const Function& function_;
  std::vector<bool> is_placed_;
  const Instruction* current_ = nullptr;
};

}  // namespace

void verify(const Program& program) {
  for (const Function& function : program.functions) {
    Verifier(program, function).verify();
  }
}

}  // namespace cw::ir
