// Writes the body of one function. The write_*.cpp files each hold one group of these methods.
//
// Each effect is a statement of its own, because compilers differ in the order in which they
// evaluate arguments. What an instruction becomes depends only on the facts that it carries: with
// none, in a program that is not optimised, it is a call of the generic operation.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "compiler/emit/chunk_data.h"
#include "compiler/emit/expression.h"
#include "compiler/emit/signature.h"
#include "compiler/emit/structure.h"
#include "compiler/ir/ir.h"
#include "compiler/ir/liveness.h"

namespace cw::emit {

class FunctionWriter {
 public:
  FunctionWriter(ChunkData& data, ir::FunctionId id, bool line_directives);

  std::string write();

 private:
  using Instruction = ir::Instruction;
  using Operand = ir::Operand;

  // function_writer.cpp

  bool is_temporary(ir::Register reg) const;
  bool can_defer(ir::Register reg) const;
  std::string prologue() const;
  void write(const Instruction& instruction);
  std::string line_directive(ir::SiteId id) const;
  // Gives the next line of C++ the line of the instruction.
  void mark_line();
  void statement(std::string text);
  // A name for a variable that no register stands for.
  std::string scratch_name(std::string_view stem);
  // Evaluates `expression` here, once, and gives a name for it.
  Expression hold(const Expression& expression);
  // `pure` says that it reads only registers, so that it may be written where it is used.
  void define(const Expression& expression, bool pure = false);
  void assign(ir::Register reg, const Expression& expression);
  // In the narrowest representation that its type here allows, or as it is kept.
  Expression typed(const Operand& operand);
  Expression stored(const Operand& operand, Representation wanted);
  std::string value(const Operand& operand);
  std::vector<std::string> values(std::span<const Operand> operands);
  const Operand& operand(size_t index) const { return instruction_->operands[index]; }
  // "{caller, 12}"
  std::string frame();
  std::string quick(std::string_view operation) const;

  // write_operators.cpp
  Expression number(size_t index);
  void write_arithmetic();
  void write_equality();
  void write_comparison();
  void write_length();
  void write_for();

  // write_storage.cpp
  std::string table();
  std::string field_slot(const std::string& table) const;
  std::string key();
  void write_global();
  void write_capture();
  void write_new_table();
  void write_get_field();
  void write_set_field();
  void write_get_index();
  void write_set_index();

  // write_calls.cpp
  std::string frame_pointer();
  // The operands from `first` on, and then any open list: as lua::Args, and as lua::Results.
  std::string list(size_t first);
  std::string spilled_list(size_t first);
  Expression argument(size_t index, Representation wanted);
  void take_results(const std::string& results);
  void take_result(const Expression& only);
  void write_call();
  void write_generic_call();
  void write_direct_call(ir::FunctionId id);
  void write_builtin_call(ir::BuiltinId id);
  std::string builtin_argument(ir::Passing passing, size_t index);
  void write_varargs();
  void write_iteration_step();
  void write_return();

  ChunkData& data_;
  const ir::Program& program_;
  ir::FunctionId id_;
  const ir::Function& function_;
  bool line_directives_;
  std::vector<ir::Usage> usage_;
  std::vector<bool> crosses_blocks_;
  std::unordered_map<ir::Register, Expression> deferred_;
  std::vector<BlockText> blocks_;
  const ir::Block* block_ = nullptr;
  const Instruction* instruction_ = nullptr;
  std::string open_list_;  // As lua::Args.
  std::vector<std::string> hints_;
  size_t scratch_count_ = 0;
  bool is_cold_ = false;  // The block is to be small rather than quick.
  bool uses_frame_ = false;
  bool uses_open_ = false;
  bool uses_varargs_ = false;
};

}  // namespace cw::emit
