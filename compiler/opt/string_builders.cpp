#include "compiler/opt/string_builders.h"

#include <algorithm>
#include <optional>
#include <set>
#include <span>
#include <utility>

#include "compiler/ir/liveness.h"
#include "compiler/opt/calls.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Operand;
using ir::Register;

// The most instructions that may lie between an edit and its store, as in a multiple assignment.
constexpr size_t kFarthestStore = 8;
constexpr size_t kLongestLoan = 32;
constexpr ir::Usage kOnce = {.writes = 1, .reads = 1};

bool reads(std::span<const Operand> operands, Register reg) {
  return std::ranges::any_of(operands, [reg](const Operand& each) { return each.is(reg); });
}

// The register whose string a raw `..` or a `sub` starts from, unless it is also another operand.
std::optional<Register> edited_text(const ir::Program& program, const Instruction& edit) {
  const bool is_sub = edit.op == Op::kCall && !edit.takes_open && edit.results.size() == 1 &&
                      (edit.operands.size() == 3 || edit.operands.size() == 4) &&
                      is_builtin(program, edit.operands.front(), "sub");
  if (!is_sub && (edit.op != Op::kConcat || !edit.is_raw)) return std::nullopt;
  const std::span<const Operand> operands = std::span(edit.operands).subspan(is_sub ? 1 : 0);
  if (!operands.front().is_register() || reads(operands.subspan(1), operands.front().index))
    return std::nullopt;
  return operands.front().index;
}

void edit_in_place(ir::Function& function, Instruction& edit, Register text) {
  function.registers[text].kinds |= function.registers[edit.results.front()].kinds;
  edit.results = {text};
  if (edit.op == Op::kConcat) {
    edit.op = Op::kAppend;
    return;
  }
  edit.op = Op::kTrim;
  edit.callee.reset();
  edit.tail = ir::Tail::kNo;
  edit.operands.erase(edit.operands.begin());
  edit.operands.resize(3);
}

// Whether this use needs only the string's bytes. A draft is never empty, so comparing it with ""
// is safe too.
bool can_read_a_draft(const ir::Program& program, const Instruction& use, size_t operand) {
  const auto is_empty = [&](const Operand& other) {
    return other.source == Operand::Source::kString && program.strings[other.index].empty();
  };
  switch (use.op) {
    case Op::kAppend:
    case Op::kTrim:
    case Op::kLength:
      return true;
    case Op::kConcat:
      return use.is_raw;
    case Op::kEqual:
      return is_empty(use.operands[1 - operand]);
    case Op::kGetIndex:
      return operand == 0;
    case Op::kCall:
      return use.callee && (is_builtin(program, use.operands.front(), "sub") ||
                            is_builtin(program, use.operands.front(), "ord"));
    default:
      return false;
  }
}

// Locals.

// The copy of `value` back into `variable`, if that is the next thing in the block to touch the
// variable.
Instruction* store_back(std::span<Instruction> later, Register value, Register variable) {
  for (Instruction& each : later.first(std::min(later.size(), kFarthestStore))) {
    const bool writes = std::ranges::count(each.results, variable) != 0;
    if (writes && each.op == Op::kCopy && reads(each.operands, value)) return &each;
    if (writes || reads(each.operands, variable)) break;
  }
  return nullptr;
}

// Returns the registers that may hold a draft.
std::set<Register> edit_locals_in_place(const ir::Program& program, ir::Function& function) {
  const std::vector<ir::Usage> usage = ir::count_usage(function);
  std::set<Register> builders;
  for (ir::Block& block : function.blocks) {
    for (size_t at = 0; at < block.instructions.size(); ++at) {
      Instruction& edit = block.instructions[at];
      const std::optional<Register> variable = edited_text(program, edit);
      if (!variable) continue;
      if (const Register result = edit.results.front(); result != variable) {
        // With any other write or read, the value has to stay in a register of its own.
        if (usage[result] != kOnce) continue;
        Instruction* store =
            store_back(std::span(block.instructions).subspan(at + 1), result, *variable);
        if (store == nullptr) continue;
        block.instructions.erase(block.instructions.begin() + (store - block.instructions.data()));
      }
      edit_in_place(function, edit, *variable);
      builders.insert(*variable);
    }
  }
  return builders;
}

void intern_before_uses(const ir::Program& program, ir::Function& function, ir::Block& block,
                        const std::set<Register>& builders) {
  std::vector<Instruction>& done = block.instructions;
  size_t place = 0;  // Nothing may come between an open list's giver and its taker.
  for (Instruction& use : std::exchange(done, {})) {
    if (!use.takes_open && use.op != Op::kCharge) place = done.size();
    for (size_t i = 0; i < use.operands.size(); ++i) {
      const Operand& operand = use.operands[i];
      if (!operand.is_register() || !builders.contains(operand.index) ||
          !operand.type.may_be(ir::kind::kString)) {
        continue;
      }
      if (can_read_a_draft(program, use, i)) {
        use.borrows_draft = use.borrows_draft || use.op == Op::kCall;
        continue;
      }
      const Operand whole = {
          operand.source, operand.index, {function.registers[operand.index].kinds}};
      done.insert(done.begin() + static_cast<ptrdiff_t>(place),
                  {.op = Op::kIntern, .results = {operand.index}, .operands = {whole}});
    }
    done.push_back(std::move(use));
  }
}

// Globals. A read of a global that holds a draft normally interns it. As a "loan", the read may
// instead pass the draft to one use, if nothing can change the global in between.

bool touches(const Instruction& instruction, uint32_t global) {
  return instruction.info().subject == ir::Subject::kGlobal && instruction.index == global;
}

// `from_read` starts at a read of a global and runs to the end of its block. Returns the part that
// starts at the use which may borrow the draft, or nothing. A loan ends before the global is read
// again, so there is never more than one.
std::span<Instruction> from_borrower(const ir::Program& program, std::span<Instruction> from_read) {
  const Instruction& read = from_read.front();
  for (size_t at = 1; at < std::min(from_read.size(), kLongestLoan); ++at) {
    const Instruction& each = from_read[at];
    for (size_t i = 0; i < each.operands.size(); ++i) {
      if (each.operands[i].is(read.results.front()))
        return from_read.subspan(can_read_a_draft(program, each, i) ? at : from_read.size());
    }
    if (touches(each, read.index) || (ir::effects_of(program, each) & ir::effect::kRunsLua) != 0)
      break;
  }
  return {};
}

// The store of an edit's result to the global that it borrowed from, if nothing could see the
// global before then.
Instruction* store_to_global(const ir::Program& program, std::span<Instruction> from_edit,
                             uint32_t global) {
  const Register result = from_edit.front().results.front();
  const ir::Effects shows = ir::effect::kRunsLua | ir::caught_errors(program);
  for (Instruction& each : from_edit.first(std::min(from_edit.size(), kLongestLoan)).subspan(1)) {
    if (touches(each, global)) return reads(each.operands, result) ? &each : nullptr;
    if ((ir::effects_of(program, each) & shows) != 0) break;
  }
  return nullptr;
}

struct Loan {
  Instruction* read;
  std::span<Instruction> from_use;  // To the end of the block. It is empty if nothing may borrow.
  Instruction* store = nullptr;     // If the use is an edit that can be made in place.
};

// One for each read of a global that may be a string.
std::vector<Loan> find_loans(const ir::Program& program, ir::Function& function) {
  const ir::Definitions definitions(function);
  std::vector<Loan> loans;
  for (ir::Block& block : function.blocks) {
    for (size_t at = 0; at < block.instructions.size(); ++at) {
      Instruction& read = block.instructions[at];
      if (read.op != Op::kGetGlobal || (program.globals[read.index].kinds & ir::kind::kString) == 0)
        continue;
      Loan& loan = loans.emplace_back(Loan{&read, {}});
      if (definitions.usage(read.results.front()) != kOnce) continue;
      loan.from_use = from_borrower(program, std::span(block.instructions).subspan(at));
      if (loan.from_use.empty()) continue;
      const Instruction& use = loan.from_use.front();
      if (edited_text(program, use) == read.results.front() &&
          definitions.usage(use.results.front()) == kOnce) {
        loan.store = store_to_global(program, loan.from_use, read.index);
      }
    }
  }
  return loans;
}

void edit_globals_in_place(ir::Program& program) {
  std::vector<std::vector<Loan>> loans;
  std::vector<bool> is_builder(program.globals.size());
  for (ir::Function& function : program.functions) {
    for (const Loan& loan : loans.emplace_back(find_loans(program, function))) {
      if (loan.store != nullptr) is_builder[loan.read->index] = true;
    }
  }
  for (size_t id = 0; id < loans.size(); ++id) {
    for (const Loan& loan : loans[id]) {
      if (!is_builder[loan.read->index]) continue;
      loan.read->interns = loan.from_use.empty();
      if (loan.read->interns) continue;
      loan.from_use.front().borrows_draft = true;
      if (loan.store == nullptr) continue;
      edit_in_place(program.functions[id], loan.from_use.front(), loan.read->results.front());
      loan.store->operands.front().index = loan.read->results.front();
    }
  }
}

}  // namespace

void build_strings_in_place(ir::Program& program) {
  edit_globals_in_place(program);
  for (ir::Function& function : program.functions) {
    const std::set<Register> builders = edit_locals_in_place(program, function);
    if (builders.empty()) continue;
    for (ir::Block& block : function.blocks) {
      intern_before_uses(program, function, block, builders);
    }
  }
}

}  // namespace cw::opt
