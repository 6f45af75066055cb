#include "compiler/opt/plain_forms.h"

#include <algorithm>
#include <string_view>
#include <vector>

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Op;

// What the plain form of this instruction needs. kNone if it has no such form.
ir::Plainness plainness_needed(const ir::Program& program, const Instruction& instruction) {
  const ir::Builtin* builtin = ir::only_builtin(program, instruction);
  std::string_view function = builtin == nullptr ? "" : builtin->function;
  if (instruction.op == Op::kArithmetic && instruction.name == ir::Name::kPeek)
    function = "peek_byte";
  if (function == "pset_colour") return ir::Plainness::kPen;
  const bool has_form = function == "peek_byte" || function == "sget" ||
                        function == "sset_colour" || function == "pget";
  return has_form ? ir::Plainness::kMemory : ir::Plainness::kNone;
}

}  // namespace

ir::Plainness use_plain_forms(const ir::Program& program, std::span<ir::Block> body) {
  ir::Plainness needed = ir::Plainness::kNone;
  std::vector<Instruction*> users;
  for (ir::Block& block : body) {
    for (Instruction& each : block.instructions) {
      const ir::Builtin* builtin = ir::only_builtin(program, each);
      if (const ir::Plainness own = plainness_needed(program, each); own != ir::Plainness::kNone) {
        needed = std::max(needed, own);
        users.push_back(&each);
      } else if ((ir::effects_of(program, each) & ir::effect::kWritesMachine) != 0 &&
                 (builtin == nullptr || builtin->model != lib::Model::kRnd)) {
        return ir::Plainness::kNone;
      }
    }
  }
  for (Instruction* const user : users) {
    user->is_plain = true;
  }
  return needed;
}

}  // namespace cw::opt
