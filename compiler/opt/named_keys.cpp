#include "compiler/opt/named_keys.h"

#include <algorithm>
#include <set>
#include <span>
#include <vector>

#include "compiler/opt/constants.h"
#include "compiler/opt/entry_copies.h"
#include "compiler/opt/rewriter.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Name;
using ir::Op;

constexpr size_t kMostNames = 3;

// Empty unless the instruction is an access whose key is sure to be one of a few names.
std::vector<Name> names_of_key(const ir::Program& program, const Inference& inference,
                               const Instruction& access) {
  if (access.op != Op::kGetIndex && access.op != Op::kSetIndex) return {};
  const ir::Type key = access.operands[1].type;
  const std::span<const ir::Object> strings = program.object_sets[key.strings];
  if (key.kinds != ir::kind::kString || strings.size() > kMostNames) return {};
  std::vector<Name> names;
  for (const ir::Object string : strings) {
    names.push_back(inference.names_of_strings[string.index]);
  }
  return std::ranges::all_of(names, is_real_name) ? names : std::vector<Name>();
}

Instruction with_name(Instruction access, Name name) {
  access.op = access.op == Op::kGetIndex ? Op::kGetField : Op::kSetField;
  access.name = name;
  access.operands.erase(access.operands.begin() + 1);
  return access;
}

void choose_among(ir::Program& program, Rewriter& rewriter, const Instruction& access,
                  std::span<const Name> names) {
  ir::Function& function = rewriter.function();
  const ir::Label done = function.new_label();
  for (const Name name : names.first(names.size() - 1)) {
    const ir::Label matches = function.new_label();
    const ir::Label otherwise = function.new_label();
    const ir::Operand text = string_operand(program, program.names[lua::index_of(name)]);
    const ir::Operand test = rewriter.compute(
        {.op = Op::kEqual, .operands = {access.operands[1], text}, .is_raw = true});
    rewriter.end_block(ir::branch(test, matches, otherwise), matches);
    rewriter.add(with_name(access, name));
    rewriter.end_block(ir::jump(done), otherwise);
  }
  rewriter.add(with_name(access, names.back()));
  if (names.size() > 1) rewriter.end_block(ir::jump(done), done);
}

// Inference follows these field by field as they are, and would lose that if they were split.
std::set<ir::SiteId> sites_of_entry_copies(const ir::Function& function) {
  std::set<ir::SiteId> sites;
  for (const auto& [store, copy] : find_entry_copies(function, ir::Flow(function))) {
    if (copy.keeps_value) sites.insert(store->site);
  }
  return sites;
}

}  // namespace

void choose_among_named_keys(ir::Program& program, const Inference& inference) {
  for (ir::Function& function : program.functions) {
    const std::set<ir::SiteId> copies = sites_of_entry_copies(function);
    Rewriter rewriter(function);
    rewriter.rewrite([&](const Instruction& each, size_t /*position*/) {
      const std::vector<Name> names = names_of_key(program, inference, each);
      if (names.empty() || (each.op == Op::kSetIndex && copies.contains(each.site))) return false;
      choose_among(program, rewriter, each, names);
      return true;
    });
  }
}

}  // namespace cw::opt
