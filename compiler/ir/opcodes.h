// What each opcode takes, gives and does. opcodes.def is the table; passes, the printer, the
// verifier and the emitter ask it rather than keep lists of opcodes of their own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "compiler/ir/effects.h"
#include "compiler/ir/type.h"

namespace cw::ir {

enum class Op : uint8_t {
#define CW_OPCODE(enumerator, ...) enumerator,
#include "compiler/ir/opcodes.def"
};

// What an instruction does with an operand that is an object.
enum class Role : uint8_t {
  kRead,      // Anything but the below.
  kInside,    // It reads or writes the object's parts. Only a metamethod may get the object.
  kStored,    // It keeps the object in a table or a variable.
  kCaptured,  // It keeps the object in the closure or the box that it makes.
};

struct OperandInfo {
  Role role = Role::kRead;
  Kinds accepted = kind::kAny;  // With any other kind of value, the instruction may raise.
  Kinds required = kind::kAny;  // The IR is wrong if any other kind can arrive.
};

struct ResultCount {
  size_t least = 0;
  size_t most = 0;
  bool may_be_open = false;
};

// Which of an instruction's `name`, `cycles` and `index` this opcode uses, and what for.
enum class Subject : uint8_t {
  kNone,
  kName,
  kCycles,
  kNumber,       // `index` is a plain number.
  kGlobal,       // `index` is into Program::globals.
  kBox,          // `index` is below Program::box_count.
  kConstructor,  // `index` is into Program::constructors.
  kFunction,     // `index` is into Program::functions.
};

struct OpInfo {
  std::string_view name;
  std::vector<OperandInfo> operands = {};
  std::optional<OperandInfo> more = {};  // Of any further operands.
  bool takes_open = false;               // An open list may follow them.
  ResultCount results = {};
  Kinds gives = kind::kAny;  // The first result is one of these.
  Subject subject = Subject::kNone;
  Effects effects = 0;          // When every operand is accepted, and no metamethod runs.
  bool has_metamethod = false;  // It may do anything unless it is marked raw.
  bool is_call = false;
  bool makes_object = false;
  bool is_free = false;                // It adds next to nothing to the machine code.
  std::optional<size_t> targets = {};  // Only an opcode that ends a block has this.

  bool ends_block() const { return targets.has_value(); }
  const OperandInfo& operand(size_t index) const {
    return index < operands.size() ? operands[index] : more.value();
  }
};

const OpInfo& info_of(Op op);

}  // namespace cw::ir
