#include "compiler/emit/function_writer.h"

#include <algorithm>
#include <utility>

#include "compiler/emit/spelling.h"
#include "compiler/ir/loops.h"

namespace cw::emit {

using ir::Op;
using std::to_string;
using enum Representation;

FunctionWriter::FunctionWriter(ChunkData& data, ir::FunctionId id, bool line_directives)
    : data_(data),
      program_(data.program()),
      id_(id),
      function_(program_.functions[id]),
      line_directives_(line_directives),
      usage_(ir::count_usage(function_)),
      crosses_blocks_(function_.registers.size()) {
  for (const std::vector<ir::Register>& live : ir::live_on_entry(function_, ir::Flow(function_))) {
    for (const ir::Register reg : live) {
      crosses_blocks_[reg] = true;
    }
  }
  for (const ir::Register reg : function_.parameters) {
    crosses_blocks_[reg] = true;
  }
}

bool FunctionWriter::is_temporary(ir::Register reg) const {
  return usage_[reg].writes == 1 && !crosses_blocks_[reg];
}

// Its one use comes soon, and before any variable is assigned.
bool FunctionWriter::can_defer(ir::Register reg) const {
  constexpr ptrdiff_t kFarthestUse = 12;
  if (!is_temporary(reg) || usage_[reg].reads != 1 || !function_.registers[reg].name.empty())
    return false;
  const Instruction* end =
      instruction_ + std::min(kFarthestUse, &block_->terminator() - instruction_) + 1;
  for (const Instruction& later : std::span(instruction_ + 1, end)) {
    const auto is_use = [reg](const Operand& read) {
      return read.is_register() && read.index == reg;
    };
    const auto is_variable = [this](ir::Register result) { return !is_temporary(result); };
    if (std::ranges::any_of(later.operands, is_use)) return true;
    if (std::ranges::any_of(later.results, is_variable)) return false;
  }
  return false;
}

std::string FunctionWriter::write() {
  const ir::LoopTree loops((ir::Flow(function_)));
  for (const ir::Block& block : function_.blocks) {
    block_ = &block;
    is_cold_ = !program_.is_optimised || (function_.runs_once && !loops.is_in_loop(blocks_.size()));
    blocks_.emplace_back();
    for (const Instruction& instruction : block.instructions) {
      instruction_ = &instruction;
      write(instruction);
    }
  }
  const Signature signature(data_, id_);
  return line_directive(function_.site) + signature.body_opening() + prologue() +
         structure(function_, blocks_) + "}\n\n" + line_directive(function_.site) +
         signature.wrappers();
}

// A variable that a `goto` may cross is declared at the top.
std::string FunctionWriter::prologue() const {
  std::string text;
  if (uses_varargs_) text += "  const Varargs varargs(extra);\n";
  if (uses_frame_) text += "  Frame frame = {caller, 0};\n";
  if (uses_open_) text += "  Results open;\n";
  for (const std::string& hint : hints_) {
    text += "  uint32_t " + hint + " = 0;\n";
  }
  for (ir::Register reg = 0; reg < usage_.size(); ++reg) {
    const bool is_used = usage_[reg].writes + usage_[reg].reads != 0;
    if (!is_used || is_temporary(reg) || std::ranges::count(function_.parameters, reg) != 0)
      continue;
    text += "  " + std::string(type_name(representation_of(function_.registers[reg].kinds))) + " " +
            register_name(function_, reg) + "{};\n";
  }
  return text;
}

std::string FunctionWriter::line_directive(ir::SiteId id) const {
  const ir::Site& site = program_.sites[id];
  if (!line_directives_) return "";
  if (site.line == 0) return "#line 1 \"main loop\"\n";
  return "#line " + to_string(site.line) + " " + string_literal(program_.files[site.file]) + "\n";
}

void FunctionWriter::mark_line() {
  if (instruction_->site == 0) return;  // A pass made it, for the line before.
  if (std::string directive = line_directive(instruction_->site); !directive.empty()) {
    directive.pop_back();
    blocks_.back().statements.push_back(std::move(directive));
  }
}

void FunctionWriter::statement(std::string text) {
  mark_line();
  blocks_.back().statements.push_back(std::move(text) + ";");
}

std::string FunctionWriter::scratch_name(std::string_view stem) {
  return identifier(stem, function_.registers.size() + scratch_count_++);
}

Expression FunctionWriter::hold(const Expression& expression) {
  const std::string name = scratch_name("");
  statement(std::string(kDeclarationStart) + "auto " + name + " = " + expression.text);
  return {name, expression.representation};
}

void FunctionWriter::assign(ir::Register reg, const Expression& expression) {
  const Representation representation = representation_of(function_.registers[reg].kinds);
  const std::string assignment =
      register_name(function_, reg) + " = " + expression.as(representation).text;
  if (!is_temporary(reg)) {
    statement(assignment);
    return;
  }
  const std::string_view type = representation == kTable ? "auto" : type_name(representation);
  statement(std::string(kDeclarationStart) + std::string(type) + " " + assignment);
}

void FunctionWriter::define(const Expression& expression, bool pure) {
  constexpr size_t kLongestDeferred = 80;
  const ir::Register reg = instruction_->results.front();
  if (pure && expression.text.size() < kLongestDeferred && can_defer(reg)) {
    deferred_[reg] = expression;
  } else {
    assign(reg, expression);
  }
}

Expression FunctionWriter::stored(const Operand& operand, Representation wanted) {
  switch (operand.source) {
    case Operand::Source::kRegister:
      if (const auto found = deferred_.find(operand.index); found != deferred_.end())
        return found->second;
      return {register_name(function_, operand.index),
              representation_of(function_.registers[operand.index].kinds)};
    case Operand::Source::kNil:
      return {"nil"};
    case Operand::Source::kBoolean:
      return {operand.index != 0 ? "true" : "false", kBool};
    case Operand::Source::kNumber:
      return number_literal(Fixed::from_raw(operand.index), wanted);
    case Operand::Source::kString:
      return {data_.string(operand.index)};
    case Operand::Source::kBuiltin:
      return {data_.builtin(operand.index)};
    case Operand::Source::kFunction:
      return {data_.closure(operand.index)};
    case Operand::Source::kSelf:
      return {"Value(self)"};
    case Operand::Source::kEnvironment:
      break;
  }
  return {"constants[kEnvironment]"};
}

Expression FunctionWriter::typed(const Operand& operand) {
  const Representation narrowest = representation_of(operand.type.kinds);
  return stored(operand, narrowest).as(narrowest);
}

std::string FunctionWriter::value(const Operand& operand) {
  return stored(operand, kValue).value();
}

std::vector<std::string> FunctionWriter::values(std::span<const Operand> operands) {
  std::vector<std::string> texts;
  for (const Operand& each : operands) {
    texts.push_back(value(each));
  }
  return texts;
}

std::string FunctionWriter::frame() {
  return "{caller, " + data_.site(instruction_->site, instruction_->site_count()) + "}";
}

std::string FunctionWriter::quick(std::string_view operation) const {
  return (is_cold_ ? "lua::" : "quick_") + std::string(operation);
}

void FunctionWriter::write(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::kCopy:
      define(
          stored(operand(0), representation_of(function_.registers[instruction.results[0]].kinds)),
          true);
      break;
    case Op::kArithmetic:
      write_arithmetic();
      break;
    case Op::kNot:
      define({"!" + stored(operand(0), kValue).as(kBool).wrapped(), kBool, true}, true);
      break;
    case Op::kIsNil:
      define({stored(operand(0), kValue).as(kValue).member("is_nil()"), kBool}, true);
      break;
    case Op::kEqual:
      write_equality();
      break;
    case Op::kLess:
    case Op::kLessEqual:
      write_comparison();
      break;
    case Op::kLength:
      write_length();
      break;
    case Op::kConcat:
      define({call_text("concatenate", {list(0), frame()})});
      break;
    case Op::kAppend:
      define({call_text("append_to_draft", {list(0), frame()})});
      break;
    case Op::kIntern:
      define({call_text("interned", {value(operand(0))})});
      break;
    case Op::kGetGlobal:
    case Op::kSetGlobal:
      write_global();
      break;
    case Op::kGetCapture:
    case Op::kNewBox:
    case Op::kGetBox:
    case Op::kSetBox:
    case Op::kNewClosure:
      write_capture();
      break;
    case Op::kNewTable:
      write_new_table();
      break;
    case Op::kSetItems:
      statement(call_text(stored(operand(0), kTable).as(kTable).text + "->set_items",
                          {to_string(instruction.index), list(1)}));
      break;
    case Op::kGetField:
      write_get_field();
      break;
    case Op::kSetField:
      write_set_field();
      break;
    case Op::kGetIndex:
      write_get_index();
      break;
    case Op::kSetIndex:
      write_set_index();
      break;
    case Op::kCall:
    case Op::kIterate:
      write_call();
      break;
    case Op::kVarargs:
      write_varargs();
      break;
    case Op::kForNumber:
    case Op::kForBegin:
    case Op::kForNext:
    case Op::kLoopFits:
      write_for();
      break;
    case Op::kCharge:
      statement("charge(" + to_string(instruction.cycles) + ")");
      break;
    case Op::kPoll:
      statement("lua::poll(" + frame() + ")");
      break;
    case Op::kProbe:
      statement(call_text("probe", {to_string(instruction.index), to_string(instruction.cycles)}));
      break;
    case Op::kAllBegin:
      define({call_text("lib::all_begin", {value(operand(0)), frame()})});
      break;
    case Op::kAllStep:
    case Op::kNextStep:
    case Op::kInextStep:
      write_iteration_step();
      break;
    case Op::kMetamethod:
      define({call_text("metamethod", {value(operand(0)), data_.name(instruction.name)})});
      break;
    case Op::kOperatorHandler:
      define({call_text("operator_handler", {data_.name(instruction.name), value(operand(0)),
                                             value(operand(1)), frame()})});
      break;
    case Op::kStandIn:
      define({call_text("Table::stand_in", {to_string(instruction.index), value(operand(0))}),
              kTable});
      break;
    case Op::kCheckFunction:
      statement(call_text("check_function", {value(operand(0)), frame()}));
      break;
    case Op::kIsFunction:
      define({call_text("is_function_number", {value(operand(0)), to_string(instruction.index)}),
              kBool},
             true);
      break;
    case Op::kJump:
      mark_line();
      break;
    case Op::kBranch:
      mark_line();
      blocks_.back().condition = stored(operand(0), kValue).as(kBool);
      break;
    case Op::kReturn:
      write_return();
      break;
    case Op::kUnreachable:
      statement("raise_unreachable()");
      break;
  }
}

}  // namespace cw::emit
