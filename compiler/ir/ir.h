// The IR: three-address code in basic blocks. opcodes.def lists the instructions, and verify.h the
// rules that every pass must keep. The glossary in docs/architecture.md defines the terms used
// here.
//
// Blocks stand in source order, which the emitter lays out as `if`, `for` and `while`. Registers
// are not in SSA form: one is a Lua local or a temporary, and SSA is left to the C++ compiler.
//
// A call or `...` may give an "open list" of values, whose length is known only at run time. The
// next instruction other than a charge takes that list, after its own operands.
//
// A "charge" adds to the console's cycle count, and a "poll" ends the frame if its cycles are
// spent. Lowering places them all. No pass moves a charge across anything that could observe the
// clock, or drops a poll that could fire, so console time is the same at every -O level.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "compiler/ir/builtins.h"
#include "compiler/ir/opcodes.h"
#include "compiler/ir/type.h"
#include "runtime/lua/fixed.h"
#include "runtime/lua/names.h"

namespace cw::ir {

using lua::Name;

using Register = uint32_t;
using Label = uint32_t;
using FunctionId = uint32_t;
using SiteId = uint32_t;

struct Operand {
  enum class Source : uint8_t {
    kRegister,
    kNil,
    kBoolean,
    kNumber,
    kString,       // Into Program::strings.
    kBuiltin,      // Into builtins().
    kFunction,     // One that captures nothing, and so is a constant.
    kSelf,         // The running closure.
    kEnvironment,  // The table of globals.
  };

  Source source = Source::kNil;
  uint32_t index = 0;  // Or a number's or a boolean's bits.
  Type type = {kind::kNil};

  static Operand of(Register reg) { return {Source::kRegister, reg, {kind::kAny}}; }
  static Operand boolean(bool truth) {
    return {Source::kBoolean, truth ? 1U : 0U, {truth ? kind::kTrue : kind::kFalse}};
  }
  static Operand number(Fixed number) {
    return {Source::kNumber, number.bits(), {number.is_whole() ? kind::kWhole : kind::kFraction}};
  }
  static Operand string(uint32_t index) { return {Source::kString, index, {kind::kString}}; }
  static Operand builtin(BuiltinId id) { return {Source::kBuiltin, id, {kind::kFunction}}; }
  static Operand function(FunctionId id) { return {Source::kFunction, id, {kind::kFunction}}; }
  static Operand self() { return {Source::kSelf, 0, {kind::kFunction}}; }
  static Operand environment() { return {Source::kEnvironment, 0, {kind::kTable}}; }

  bool is_register() const { return source == Source::kRegister; }
  bool is(Register reg) const { return is_register() && index == reg; }
  bool is_same_as(const Operand& other) const {
    return source == other.source && index == other.index;
  }
  bool is_constant() const { return source != Source::kRegister && source != Source::kSelf; }
  bool is_scalar_constant() const { return is_constant() && type.is_within(kind::kScalar); }
  // An operand that inference has not seen stays "any". A narrower type would wrongly claim that
  // its sets of tables and functions, which are empty, are complete.
  void narrow(Kinds kinds) {
    if (is_register() && type.kinds != kind::kAny) type = type.only(kinds);
  }
  std::optional<Fixed> constant_number() const {
    return source == Source::kNumber ? std::optional(Fixed::from_raw(index)) : std::nullopt;
  }
};

enum class Tail : uint8_t {
  kNo,
  kBounces,    // The call is made after this function has returned.
  kFrameless,  // A plain call that, like a tail call, leaves this function out of tracebacks.
};

// Marks a branch that a pass added, between a fast path and a fallback that is always correct.
enum class Guard : uint8_t {
  kNone,
  kCallee,    // Is it the likely function?
  kHandler,   // Is the operator's metamethod the likely one?
  kOwnField,  // Does a table that is kept in registers lack the field, and so inherit it?
  kDeadline,  // Will the loop end before any poll could fire?
  kList,      // Is the table that a loop walks a plain list, and not empty?
  kType,      // Has a variable that a loop does not change the type that the loop needs?
  kItems,     // Are all the items there that a loop will read?
};

// What a kLoopFits also asks of the machine's state. Each level includes the one before it.
enum class Plainness : uint8_t { kNone, kMemory, kPen };

struct Instruction {
  Op op;
  std::vector<Register> results = {};
  std::vector<Operand> operands = {};
  uint32_t index = 0;
  Name name = Name::kNone;
  int32_t cycles = 0;
  std::vector<Label> targets = {};
  bool takes_open = false;
  bool gives_open = false;
  Tail tail = Tail::kNo;
  Guard guard = Guard::kNone;
  Plainness plainness = Plainness::kNone;
  SiteId site = 0;
  FunctionId capturer = 0;  // For a kGetCapture, the function that the closure belongs to.

  // These serve only to make the C++ read as the Lua does.
  std::optional<uint32_t> statement = {};  // Its statement's offset in the source.
  bool is_mirrored = false;                // The comparison was written as `b > a`.

  // What the optimiser has proved. The defaults claim nothing.
  bool is_raw = false;          // No metamethod takes part.
  bool only_reads = false;      // Its search for metamethods runs none, and cannot fail.
  bool is_tentative = false;    // It gives nil, and no error, if its first operand is no table.
  bool is_initialised = false;  // The global has been assigned by now.
  bool is_in_array = false;     // The key is in the array part; a store changes no hole.
  bool is_lookup = false;       // Nothing observes the table's length or order.
  bool is_never_own = false;    // The field is always inherited, or absent.
  bool is_plain = false;        // The form of the builtin in stdlib/plain.h will do.
  bool interns = false;         // The global may hold a draft, which this read interns.
  bool borrows_draft = false;   // An operand may be a draft that a variable still holds.
  bool item_is_inline = false;  // The array part still follows the table's header.
  bool slot_is_inline = false;
  uint32_t slot = 0;        // The field's slot in every possible table, or zero.
  uint32_t class_slot = 0;  // Where every possible metatable keeps the inherited field, or zero.
  std::optional<uint32_t> open_count = {};  // The length of the open list that it gives.
  std::optional<Object> callee = {};        // The only function that the call can reach.
  std::vector<FunctionId> may_run = {};     // The functions that it may run, now or later.

  const OpInfo& info() const { return info_of(op); }
  void become_copy_of(Operand value) {
    *this = {.op = Op::kCopy,
             .results = results,
             .operands = {value},
             .site = site,
             .statement = statement};
  }
  // Leaves it in its place but empty, so that pointers to others hold until `erase_dropped`.
  void drop() { *this = {.op = Op::kCharge}; }
  // How many consecutive sites it has. `..` has one for each operand, so that an error can name it.
  size_t site_count() const { return op == Op::kConcat || op == Op::kAppend ? operands.size() : 1; }
};

struct Block {
  Label label;
  std::vector<Instruction> instructions = {};

  Instruction& terminator() { return instructions.back(); }
  const Instruction& terminator() const { return instructions.back(); }
  // Any other charge of no cycles goes too.
  void erase_dropped() {
    std::erase_if(instructions, [](const Instruction& each) {
      return each.op == Op::kCharge && each.cycles == 0;
    });
  }
};

struct RegisterInfo {
  std::string name;  // Empty for a temporary.
  Kinds kinds = kind::kAny;
};

struct Function {
  std::string name;
  std::string holder;  // If it is written inside a table constructor, that table's name.
  SiteId site = 0;
  std::optional<uint32_t> offset;  // Of its `function` in the cart's source.
  std::vector<Register> parameters;
  bool is_vararg = false;
  std::vector<std::string> captures;  // Their names.
  std::vector<RegisterInfo> registers;
  std::vector<Block> blocks;  // The first is the entry, and nothing jumps to it.
  Label label_count = 0;

  // How it is called, as the optimiser has decided. The defaults suit any function.
  bool is_reached = true;
  bool needs_entry = true;  // It has a caller that needs the generic calling convention.
  bool is_called_directly = false;
  std::optional<std::vector<Kinds>> results;  // If it always returns this many.
  bool checks_stack = true;
  uint32_t unchecked_depth = 0;  // The longest chain of calls with no stack check that starts here.
  bool is_merged = false;        // It is always inlined, and so has no frame to measure.
  bool runs_once = false;
  bool runs_seldom = false;            // This is only a guess.
  std::optional<FunctionId> piece_of;  // The function that it was outlined from.

  Register new_register(std::string register_name = {}) {
    registers.push_back({std::move(register_name)});
    return static_cast<Register>(registers.size() - 1);
  }
  // A new register, for a pass that runs after the last inference.
  Operand new_operand(Kinds kinds, std::string register_name = {}) {
    const Register reg = new_register(std::move(register_name));
    registers[reg].kinds = kinds;
    return {Operand::Source::kRegister, reg, {kinds}};
  }
  // All that the operand may hold. Its own type may be narrower, through a test that comes before
  // it.
  Kinds kinds_anywhere(const Operand& operand) const {
    return operand.is_register() ? registers[operand.index].kinds : operand.type.kinds;
  }
  Label new_label() { return label_count++; }
  bool bounces() const;
  bool is_called() const { return needs_entry || is_called_directly; }
};

// A global that is not in a table of globals, or a top-level local that functions share.
struct Global {
  std::string name;
  Kinds kinds = kind::kAny;  // All that a read can find.
};

struct Constructor {
  std::string name;  // The cart's name for the table, or else for the function that makes it.
  std::vector<Name> fields;          // Given to kNewTable, in order.
  uint32_t item_count = 0;           // Given to kNewTable after them.
  uint32_t later_items = 0;          // Room for what kSetItems will store.
  uint32_t later_keys = 0;           // Room for the keys that are not names.
  std::vector<Name> layout;          // The name in each slot from 1. It has at least `fields`.
  std::set<Name> early_fields;       // Fields that are stored before anything can read them.
  bool has_early_metatable = false;  // So is a metatable.
  bool is_only_looked_up = false;    // Nothing asks for its tables' length or order.
  bool counts_items = false;         // Even so, they keep their dense length.
  bool has_spare_items = false;      // Its tables start empty, but with room for a few items.
};

// The data of a kConstantTable: a table from `constructor`, with `entries` stored in it in order.
struct ConstantTable {
  using Key = std::variant<std::monostate, Name, Operand>;  // std::monostate for a list item.

  struct Entry {
    Key key;
    Operand value;                          // A scalar constant, if `inner` is empty.
    std::vector<ConstantTable> inner = {};  // One nested table, or nothing.
  };

  uint32_t constructor = 0;
  std::vector<Entry> entries = {};
  size_t size = 0;  // Its entries, and those of all the tables inside it.
};

struct Site {
  FunctionId function = 0;
  uint32_t file = 0;                         // Into Program::files.
  uint32_t line = 0;                         // Zero in the hidden main loop.
  std::array<std::string, 2> operands = {};  // How an error names each, such as "global 'x'".
  SiteId inlined_at = 0;                // In inlined code, the site of the call that was inlined.
  std::optional<uint32_t> offset = {};  // Into the source. Only `lower_with_offsets` sets it.
};

struct Program {
  std::vector<Function> functions;  // The first is the main chunk.
  std::vector<Global> globals;
  std::vector<Constructor> constructors;
  std::vector<ConstantTable> constant_tables;
  std::vector<std::string> names;  // By Name.
  std::vector<std::string> strings;
  std::vector<Site> sites;  // The first stands for no place.
  std::vector<std::string> files;
  uint32_t box_count = 0;
  // The cart uses the table of globals as a value. Its globals are then fields of that table.
  bool has_environment = false;
  bool has_coroutines = true;  // Without them, an error is the end of the cart.
  bool is_optimised = false;
  ObjectSets object_sets;
};

inline constexpr FunctionId kMain = 0;

// Calls `visit` on each instruction of a function, const or not.
template <typename SomeFunction, typename Visit>
void for_each_instruction(SomeFunction& function, Visit visit) {
  for (auto& block : function.blocks) {
    for (auto& instruction : block.instructions) {
      visit(instruction);
    }
  }
}

template <typename Predicate>
bool has_instruction(const Function& function, Predicate holds) {
  return std::ranges::any_of(function.blocks, [&](const Block& block) {
    return std::ranges::any_of(block.instructions, holds);
  });
}

inline bool Function::bounces() const {
  return has_instruction(*this,
                         [](const Instruction& each) { return each.tail == Tail::kBounces; });
}

// The builtin that the call runs, specialised for its number of arguments. Null if it may run
// anything else, or has an open list.
const Builtin* only_builtin(const Program& program, const Instruction& call);

// What `type` returns, and for which kinds.
inline constexpr std::pair<Name, Kinds> kTypeNames[] = {
    {Name::kNil, kind::kNil},          {Name::kBoolean, kind::kBoolean},
    {Name::kNumber, kind::kNumber},    {Name::kString, kind::kString},
    {Name::kTable, kind::kTable},      {Name::kFunction, kind::kFunction},
    {Name::kThread, kind::kCoroutine},
};

// `type_name` is one of those.
Kinds kinds_named(Name type_name);

// Whether it divides by a variable, or raises to a power. Such code has branches, so the C++
// compiler neither shares it nor moves it.
bool is_slow_arithmetic(const Instruction& instruction);

inline Instruction jump(Label target) { return {.op = Op::kJump, .targets = {target}}; }

inline Instruction branch(Operand condition, Label if_truthy, Label if_falsy,
                          Guard guard = Guard::kNone) {
  return {
      .op = Op::kBranch, .operands = {condition}, .targets = {if_truthy, if_falsy}, .guard = guard};
}

inline Instruction copy(Register to, Operand from) {
  return {.op = Op::kCopy, .results = {to}, .operands = {from}};
}

}  // namespace cw::ir
