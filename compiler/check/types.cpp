#include "compiler/check/types.h"

#include "compiler/ir/lower.h"
#include "compiler/opt/inference.h"

namespace cw::check {

Types::Types(const syntax::Chunk& chunk, const cart::Source& source)
    : program_(ir::lower_with_offsets(chunk, source)),
      why_unknown_(opt::infer_types(program_).why_not) {
  for (const ir::Function& function : program_.functions) {
    if (!function.is_reached && function.offset) never_called_.insert(*function.offset);
    ir::for_each_instruction(function, [&](const ir::Instruction& read) {
      if (read.op != ir::Op::kGetField) return;
      const std::string& field = program_.names[lua::index_of(read.name)];
      read_from_field_[field] |= function.registers[read.results.front()].kinds;
    });
  }
}

bool Types::may_run(const syntax::Function& function) const {
  return function.parent == nullptr || !never_called_.contains(function.position.offset);
}

bool Types::is_always_nil(std::string_view field) const {
  const auto found = read_from_field_.find(std::string(field));
  return found != read_from_field_.end() && found->second == ir::kind::kNil;
}

}  // namespace cw::check
