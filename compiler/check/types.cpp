#include "compiler/check/types.h"

#include "compiler/ir/lower.h"
#include "compiler/opt/inference.h"

namespace cw::check {
namespace {

// A site holds only a line, and a warning needs a column too. Lowering uses a source only to turn
// offsets into lines, so in one with a line for every character, the line gives the offset back.
cart::Source with_a_line_for_each_character(const cart::Source& source) {
  return {source.files().front(), std::string(source.text().size(), '\n')};
}

}  // namespace

Types::Types(const syntax::Chunk& chunk, const cart::Source& source)
    : program_(ir::lower(chunk, with_a_line_for_each_character(source))),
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

std::optional<uint32_t> Types::offset_of(ir::SiteId site) const {
  const uint32_t line = program_.sites[site].line;
  return line == 0 ? std::nullopt : std::optional(line - 1);
}

bool Types::may_run(const syntax::Function& function) const {
  return function.parent == nullptr || !never_called_.contains(function.position.offset);
}

bool Types::is_always_nil(std::string_view field) const {
  const auto found = read_from_field_.find(std::string(field));
  return found != read_from_field_.end() && found->second == ir::kind::kNil;
}

}  // namespace cw::check
