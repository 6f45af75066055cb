// Lowers one function. The lower_*.cpp files each hold one group of these methods.
//
// Besides adding instructions, each method adds to the builder's debt the cycles that Lua 5.2's
// bytecode for the same source would cost.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/ir/builder.h"
#include "compiler/ir/ir.h"
#include "compiler/ir/lower.h"
#include "compiler/ir/symbols.h"
#include "compiler/syntax/ast.h"

namespace cw::ir {

struct Numbering {
  const PlaceNumbers& places;
  const PartNumbers& parts;
};

class Lowering {
 public:
  // `self` is the variable that a `local function` is declared as, if it never holds anything else.
  Lowering(Symbols& symbols, Numbering numbering, const syntax::Function& source,
           const syntax::Variable* self);

  void predefine(const syntax::Chunk& chunk);
  // Lowers the body, and puts the function in the program.
  FunctionId finish();

 private:
  using Expression = syntax::Expression;

  struct List {
    std::vector<Operand> values;
    bool is_open = false;
  };

  // The table or the key of an assignment's target. Lua's bytecode reads some variables only at the
  // store itself, after any call in the rest of the statement. Such a variable is `read_late`.
  struct PlacePart {
    Operand value = {};
    const syntax::Variable* read_late = nullptr;
  };

  // Where an assignment goes.
  struct Place {
    const Expression* target;
    PlacePart table = {};
    PlacePart key = {};
  };

  // While one of these exists, a counting build attributes cycles to the expression's line. It must
  // be destroyed before a branch, so that all the paths to a label agree on the place.
  class OnLineOf {
   public:
    OnLineOf(Lowering& lowering, const Expression& expression);
    OnLineOf(const OnLineOf&) = delete;
    OnLineOf& operator=(const OnLineOf&) = delete;
    ~OnLineOf() { lowering_.count_against(outer_, lua::Probe::kAfterBody); }

   private:
    Lowering& lowering_;
    uint32_t outer_;
  };

  // lower.cpp
  // The instructions and cycles that follow belong to `position`.
  void move_to(syntax::Position position, lua::Probe why);
  void count_against(uint32_t place, lua::Probe why);

  // lower_variables.cpp
  bool needs_capture(const syntax::Variable& variable) const;
  bool is_boxed(const syntax::Variable& variable) const;
  const syntax::Variable* own_local(const Expression& expression) const;
  bool is_own_local(const Expression& expression) const { return own_local(expression) != nullptr; }
  Operand holder(const syntax::Variable& variable);
  // With `may_adopt`, a temporary that holds the value becomes the variable's own register.
  void declare(const syntax::Variable& variable, Operand value, bool may_adopt = false);
  Operand read(const syntax::Variable& variable);
  void write(const syntax::Variable& variable, Operand value);
  Operand closure(const syntax::Function& function, const syntax::Variable* self = nullptr);
  Place place(const Expression& target);
  PlacePart place_part(const Expression& expression);
  Operand read(const PlacePart& part);
  Operand load(const Place& place);
  void store(const Place& place, Operand value);
  Operand get(Operand table, Operand key, SiteId site);
  void set(Operand table, Operand key, Operand value, SiteId site);
  std::optional<Name> name_of(Operand key);
  std::string describe(const syntax::Variable& variable) const;
  std::string describe(const Expression& expression) const;
  SiteId site_of(const Place& place);
  SiteId site(syntax::Position position, std::string first = {}, std::string second = {});

  // lower_expressions.cpp
  Operand value(const Expression& expression);
  // As `value`, where Lua's bytecode needs it in a register of its own.
  Operand loaded(const Expression& expression);
  Operand unary(const syntax::Unary& unary, syntax::Position position);
  Operand binary(const syntax::Binary& binary, syntax::Position position);
  Operand arithmetic(syntax::BinaryOperator op, Operand left, Operand right, SiteId site);
  std::pair<Operand, Operand> operands(const Expression& left, const Expression& right);
  Operand concatenation(Operand first, const Expression& left, const Expression& right,
                        syntax::Position position);
  Operand temporary(Operand value);

  // lower_conditions.cpp
  // True if the comparison holds, or, for `~=`, if it does not.
  Operand compare(const syntax::Binary& comparison, syntax::Position position);
  // As `value`, where a branch on it comes next.
  Operand tested(const Expression& expression, int32_t cycles_if_constant);
  void jump_if(bool truth, const Expression& condition, Label label);
  Operand logical(const syntax::Binary& binary);
  void yield_if_truthy(const Expression& expression, Register result, Label done);

  // lower_calls.cpp
  List list(std::span<const Expression> expressions);
  std::vector<Operand> exactly(size_t count, std::span<const Expression> expressions);
  // The instruction for a call or `...`. Its operands have been evaluated, and the caller adds its
  // results.
  Instruction producer(const Expression& expression);
  void return_statement(const syntax::Return& statement);

  // lower_tables.cpp
  Operand table(const syntax::Table& table);
  std::optional<Constructor> plan_at_once(const syntax::Table& table);
  Operand table_at_once(const syntax::Table& table, Constructor plan);
  uint32_t add_constructor(Constructor constructor);
  Operand table_piecemeal(const syntax::Table& table);

  // lower_statements.cpp
  void lower(const syntax::Block& block);
  void lower(const syntax::Local& statement);
  void lower(const syntax::LocalFunction& statement);
  void lower(const syntax::Assign& statement);
  void lower(const syntax::CompoundAssign& statement);
  void lower(const syntax::CallStatement& statement);
  void lower(const syntax::Do& statement);
  void lower(const syntax::If& statement);
  void lower(const syntax::While& statement);
  void lower(const syntax::Repeat& statement);
  void lower(const syntax::NumericFor& statement);
  void lower(const syntax::GenericFor& statement);
  void lower(const syntax::Return& statement);
  void lower(const syntax::Break& statement);
  void lower(const syntax::Goto& statement);
  void lower(const syntax::LabelStatement& statement);
  void begin_loop(Label head, Label exit);
  void end_loop();
  Label label_of(const syntax::Label* label);

  Symbols& symbols_;
  Numbering numbering_;
  uint32_t counted_place_ = 0;  // The one that the last probe named.
  const syntax::Function& source_;
  const syntax::Variable* self_;
  FunctionId id_;
  Function function_;
  Builder builder_;
  syntax::Position position_;  // Of the statement being lowered.
  std::unordered_map<const syntax::Variable*, Register> registers_;
  std::unordered_map<const syntax::Variable*, uint32_t> captures_;
  std::unordered_map<const syntax::Label*, Label> labels_;
  std::vector<Label> loop_exits_;
  std::string table_name_;   // Of the innermost named constructor being lowered.
  bool may_repeat_ = false;  // A backward `goto` may run this point again.
  bool calls_lua_ = false;
};

}  // namespace cw::ir
