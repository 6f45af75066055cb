// Turns one function's IR into C++ statements: a node for each block, and a statement for each
// effect. The write_*.cpp files each hold one group of these methods.
//
// What an instruction becomes depends only on the facts that it carries: with none, in a program
// that is not optimised, it is a call of the generic operation.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/emit/chunk_data.h"
#include "compiler/emit/statement.h"
#include "compiler/ir/ir.h"
#include "compiler/ir/liveness.h"

namespace cw::emit {

struct WrittenFunction {
  Variables variables;  // The first are the function's registers.
  Nodes nodes;
  std::string prologue;  // Declares what the statements share, such as the frame.
  std::string data;      // The definitions that go before the function.
};

class FunctionWriter {
 public:
  FunctionWriter(ChunkData& data, ir::FunctionId id, bool traces_guards);

  WrittenFunction write() &&;

 private:
  using Instruction = ir::Instruction;
  using Operand = ir::Operand;

  // function_writer.cpp
  void write(const Instruction& instruction);
  void write_branch();
  std::string prologue() const;
  const Operand& operand(size_t index) const { return instruction_->operands[index]; }

  // An operand in the representation that it is stored in. `wanted` only picks the form of a
  // numeral.
  Expression stored(const Operand& operand, Representation wanted);
  // In the narrowest representation that its type here allows.
  Expression typed(const Operand& operand);
  // As a Value. `value` leaves the conversion implicit, and `boxed` spells it out.
  Expression value(const Operand& operand);
  Expression boxed(const Operand& operand);
  Expressions values(std::span<const Operand> operands);
  Expression key_name() { return atom(data_.name(instruction_->name)); }
  // "{caller, 12}"
  Expression frame();
  std::string quick(std::string_view operation) const;

  // Gives an expression the effects of the instruction.
  Expression acting(Expression expression) const;
  Statement& add(Statement::Form form, std::optional<Expression> value = {});
  void evaluate(Expression expression);
  void assign(VariableId variable, Expression expression);
  // Gives the expression the instruction's effects, and assigns it to the instruction's result.
  void define(Expression expression, std::string_view suggested_name = {});
  VariableId new_variable(std::string_view name, Representation representation,
                          std::string type = {});
  // Evaluates `expression` here, once. It needs a `type` if it is no Lua value.
  Expression hold(Expression expression, std::string_view name, std::string type = {});
  // The operand, once the runtime's check_THING or checked_THING has accepted it.
  Expression checked(size_t index, std::string_view thing, Expressions more, Representation result);
  // What to call a temporary, should it need a name. The first suggestion stands.
  void suggest(const Operand& operand, std::string_view name);
  std::string name_of(const Operand& operand) const;

  // write_operators.cpp
  Expression number(size_t index);
  // The floor of an operand, given that as a number.
  Expression as_int(size_t index, Expression number) const;
  void write_arithmetic();
  void write_equality();
  void write_comparison();
  void write_length();
  void write_concatenation();

  // write_storage.cpp
  Expression table();
  bool write_only_check();
  Expression slot_number();
  Expression field_slot();
  Expression key();
  Expression array_item();
  Expression inherited_key();
  std::string general_read(std::string_view operation) const;
  void write_global();
  void write_capture();
  void write_new_table();
  void write_new_list();
  void write_expected_items();
  void write_constant_table();
  Expression name_new_table(Expression table);
  void fill_new_table(const Expression& made);
  void finish_new_table(const Expression& made);
  void write_get_field();
  void write_set_field();
  void write_shifted_key();
  void write_get_index();
  void write_set_index();

  // write_calls.cpp
  Expression frame_pointer();
  Expression open_list() const;
  // The operands from `first` on, and then any open list: as lua::Args, and as lua::Results.
  Expression list(size_t first);
  Expression spilled_list(size_t first);
  Expression argument(size_t index, Representation wanted);
  std::string result_name() const;
  void take_results(Expression results);
  void take_result(std::optional<Expression> only);
  void write_call();
  void write_generic_call();
  void write_direct_call(ir::FunctionId id);
  void write_builtin_call(ir::BuiltinId id);
  Expression builtin_argument(ir::Passing passing, size_t index);
  void write_varargs();
  void write_return();

  // write_loops.cpp
  void find_iterator_loops();
  void write_iterator_loop(size_t head);
  void write_iteration_step();
  void write_for_number();
  Expressions range();
  void write_loop_fits();
  void write_for_begin();

  ChunkData& data_;
  const ir::Program& program_;
  const ir::Function& function_;
  bool traces_guards_;
  ir::Flow flow_;
  std::vector<ir::Usage> usage_;
  Variables variables_;
  Nodes nodes_;
  // The loops over `all`, `pairs` and `ipairs` that become a C++ `for`, and the instructions that
  // gave them their first state.
  std::set<size_t> iterator_heads_;
  std::set<const Instruction*> implied_;

  std::map<uint32_t, std::string> data_names_;  // By index into Program::constant_tables.
  std::string data_text_;

  size_t block_ = 0;
  const Instruction* instruction_ = nullptr;
  Origin origin_;
  ir::Effects effects_ = 0;  // The instruction's effects that no statement has taken yet.
  bool is_cold_ = false;     // The block is written for size rather than speed.
  bool varargs_are_open_ = false;
  bool uses_frame_ = false;
  bool uses_open_ = false;
  bool uses_varargs_ = false;
  bool uses_hint_ = false;
};

}  // namespace cw::emit
