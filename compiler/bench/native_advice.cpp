#include <algorithm>
#include <set>

#include "compiler/bench/advice.h"
#include "runtime/lua/p8scii.h"

namespace cw::bench {
namespace {

using ir::Op;

// "pos" for a site whose first operand is "field 'pos'".
std::string operand_name(const ir::Site& site) {
  const std::string& description = site.operands[0];
  const size_t quote = description.find('\'');
  if (quote == std::string::npos) return "";
  const std::string name = description.substr(quote + 1, description.size() - quote - 2);
  return name == "?" ? "" : lua::p8scii_to_utf8(name);
}

std::optional<Remark> on_call(const ir::Program& program, const ir::Instruction& call) {
  const size_t candidates = program.object_sets[call.operands.front().type.functions].size();
  if (call.callee || candidates < 2) return std::nullopt;
  const std::string name = operand_name(program.sites[call.site]);
  return Remark{"unresolved_call", (name.empty() ? "a call" : "the call of `" + name + "`") +
                                       " could not be resolved: it may reach " +
                                       std::to_string(candidates) + " functions"};
}

std::optional<Remark> on_field(const ir::Program& program, const ir::Instruction& access) {
  if (access.slot != 0) return std::nullopt;
  std::set<std::vector<ir::Name>> layouts;
  for (const ir::Object table : program.object_sets[access.operands.front().type.tables]) {
    if (table.origin != ir::Object::Origin::kConstructor) continue;
    layouts.insert(program.constructors[table.index].layout);
  }
  if (layouts.size() < 2) return std::nullopt;
  const std::string field = operand_name(program.sites[access.site]) + "." +
                            lua::p8scii_to_utf8(program.names[lua::index_of(access.name)]);
  return Remark{"layouts", "`" + field + "` may meet " + std::to_string(layouts.size()) +
                               " table layouts, so native code looks it up"};
}

std::optional<Remark> remark_on(const ir::Program& program, const ir::Instruction& instruction) {
  if (instruction.op == Op::kCall) return on_call(program, instruction);
  const bool is_field = instruction.op == Op::kGetField || instruction.op == Op::kSetField;
  return is_field ? on_field(program, instruction) : std::nullopt;
}

}  // namespace

void advise_on_native_code(const Outline& outline, const ir::Program& optimised, Advice& advice) {
  for (const ir::Function& function : optimised.functions) {
    ir::for_each_instruction(function, [&](const ir::Instruction& instruction) {
      const std::optional<Remark> remark = remark_on(optimised, instruction);
      if (!remark) return;
      const ir::Site& site = optimised.sites[instruction.site];
      const std::optional<uint32_t> line = outline.find_line(optimised.files[site.file], site.line);
      // One of a kind is enough for a line.
      if (line && std::ranges::count(advice[*line], remark->kind, &Remark::kind) == 0) {
        advice[*line].push_back(*remark);
      }
    });
  }
}

}  // namespace cw::bench
