#include "compiler/ir/lower.h"

#include <utility>

#include "compiler/ir/lowering.h"
#include "stdlib/globals.h"

namespace cw::ir {

Lowering::Lowering(Symbols& symbols, Numbering numbering, const syntax::Function& source,
                   const syntax::Variable* self)
    : symbols_(symbols),
      numbering_(numbering),
      source_(source),
      self_(self),
      id_(static_cast<FunctionId>(symbols.program().functions.size())),
      builder_(function_),
      position_(source.position) {
  symbols_.program().functions.emplace_back();
  function_.name = source.name.empty() ? "function" : source.name;
  if (id_ == kMain) function_.name = "main chunk";
  function_.site = site(source.position);
  if (id_ != kMain && !source.position.hidden) function_.offset = source.position.offset;
  function_.is_vararg = source.is_vararg;
  move_to(source.position, id_ == kMain ? lua::Probe::kStart : lua::Probe::kEnter);
  for (const syntax::Variable* variable : source.captures) {
    if (variable == self || !needs_capture(*variable)) continue;
    captures_[variable] = static_cast<uint32_t>(function_.captures.size());
    function_.captures.push_back(variable->name);
  }
  for (const syntax::Variable* parameter : source.parameters) {
    const Register reg = function_.new_register(parameter->name);
    function_.parameters.push_back(reg);
    if (is_boxed(*parameter)) {
      declare(*parameter, Operand::of(reg));
    } else {
      registers_[parameter] = reg;
    }
  }
}

void Lowering::move_to(syntax::Position position, lua::Probe why) {
  const bool is_in_statement = why == lua::Probe::kStatement && !position.hidden &&
                               position.offset != source_.end_position.offset;
  builder_.set_site(site(position));
  builder_.set_statement(is_in_statement ? std::optional(position.offset) : std::nullopt);
  if (!numbering_.places) return;
  counted_place_ = numbering_.places(id_, source_, position);
  builder_.probe(lua::probe_number(why, counted_place_));
}

void Lowering::count_against(uint32_t place, lua::Probe why) {
  if (std::exchange(counted_place_, place) != place) builder_.probe(lua::probe_number(why, place));
}

Lowering::OnLineOf::OnLineOf(Lowering& lowering, const Expression& expression)
    : lowering_(lowering), outer_(lowering.counted_place_) {
  // Control may never reach the line of an `and` or an `or`.
  const auto* binary = std::get_if<syntax::Binary>(&expression.node);
  const bool may_be_skipped = binary != nullptr && (binary->op == syntax::BinaryOperator::kAnd ||
                                                    binary->op == syntax::BinaryOperator::kOr);
  if (!lowering.numbering_.parts || may_be_skipped) return;
  lowering.count_against(lowering.numbering_.parts(outer_, expression.position),
                         lua::Probe::kStatement);
}

void Lowering::predefine(const syntax::Chunk& chunk) {
  const auto define = [this](uint32_t global, Operand value) {
    builder_.add({.op = Op::kSetGlobal, .operands = {value}, .index = global});
  };
  if (chunk.environment->is_reassigned) {
    define(symbols_.make_static(*chunk.environment), Operand::environment());
  }
  for (const syntax::Variable* builtin : chunk.builtins) {
    if (builtin->is_reassigned)
      define(symbols_.make_static(*builtin), predefined_value(builtin->name));
  }
  for (const std::string& name : symbols_.variable_globals()) {
    const Operand value = name == lib::kPauseMenuGlobal ? table({}) : predefined_value(name);
    if (value.source != Operand::Source::kNil) define(symbols_.global(name), value);
  }
}

FunctionId Lowering::finish() {
  lower(source_.body);
  move_to(source_.end_position, lua::Probe::kStatement);
  return_statement({});
  // Loops poll on their way back. Recursion is the other way to run for ever.
  if (calls_lua_) {
    std::vector<Instruction>& entry = function_.blocks.front().instructions;
    entry.insert(entry.begin(), {.op = Op::kPoll, .site = function_.site});
  }
  symbols_.program().functions[id_] = std::move(function_);
  return id_;
}

namespace {

Program lower_chunk(const syntax::Chunk& chunk, const cart::Source& source, SiteDetail detail,
                    const PlaceNumbers& places, const PartNumbers& parts) {
  Program program;
  Symbols symbols(program, chunk, source, detail);
  Lowering main(symbols, {places, parts}, *chunk.main, nullptr);
  main.predefine(chunk);
  main.finish();
  return program;
}

}  // namespace

Program lower(const syntax::Chunk& chunk, const cart::Source& source, const PlaceNumbers& places,
              const PartNumbers& parts) {
  return lower_chunk(chunk, source, SiteDetail::kLine, places, parts);
}

Program lower_with_offsets(const syntax::Chunk& chunk, const cart::Source& source) {
  return lower_chunk(chunk, source, SiteDetail::kOffset, {}, {});
}

}  // namespace cw::ir
