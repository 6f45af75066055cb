#include "compiler/emit/parts.h"

#include <algorithm>
#include <span>

#include "compiler/emit/signature.h"
#include "compiler/ir/function_size.h"

namespace cw::emit {
namespace {

// Sizes are in IR instructions.
constexpr size_t kLargestWholeCart = 2500;
constexpr size_t kLargestPart = 1000;
constexpr size_t kLargestCopy = 48;

size_t own_size(const ir::Program& program, const ir::Function& function) {
  constexpr size_t kDataForAnInstruction = 8;
  size_t size = ir::instruction_count(function);
  ir::for_each_instruction(function, [&](const ir::Instruction& each) {
    if (each.op == ir::Op::kConstantTable)
      size += program.constant_tables[each.index].size / kDataForAnInstruction;
  });
  return size;
}

class Divider {
 public:
  Divider(const ChunkData& data, const Functions& functions) : data_(data), functions_(functions) {}

  std::vector<Part> divide() && {
    std::vector<Member> members;
    for (const auto& [id, code] : functions_) {
      if (!function(id).is_merged) members.push_back({id, size_of(id), data_.name_hash(id)});
    }
    cut(members);
    return std::move(parts_);
  }

 private:
  struct Member {
    ir::FunctionId id;
    size_t size;
    uint32_t hash;
  };

  const ir::Function& function(ir::FunctionId id) const { return data_.program().functions[id]; }

  // Including the functions that are always inlined into it.
  size_t size_of(ir::FunctionId id) const {
    size_t size = own_size(data_.program(), function(id));
    for (const ir::FunctionId callee : functions_.at(id).mentions.callees) {
      if (function(callee).is_merged) size += size_of(callee);
    }
    return size;
  }

  // The cut falls near the middle, so that no part is very small.
  void cut(std::span<const Member> members) {
    size_t total = 0;
    for (const Member& member : members) {
      total += member.size;
    }
    if (total <= kLargestPart || members.size() == 1) {
      add_part(members);
      return;
    }
    size_t best = 1;
    size_t before = 0;
    for (size_t place = 1; place < members.size(); ++place) {
      before += members[place - 1].size;
      if (before > total - total / 4) break;
      const bool was_too_early = before - members[place - 1].size < total / 4;
      if (was_too_early || members[place].hash < members[best].hash) best = place;
    }
    cut(members.first(best));
    cut(members.subspan(best));
  }

  void add_part(std::span<const Member> members) {
    Part& part = parts_.emplace_back();
    for (const Member& member : members) {
      part.own.insert(member.id);
    }
    for (const ir::FunctionId id : part.own) {
      add_needs(part, id);
    }
  }

  void add_needs(Part& part, ir::FunctionId id) const {
    const Mentions& mentions = functions_.at(id).mentions;
    part.mentions.add(mentions);
    for (const ir::FunctionId callee : mentions.callees) {
      if (!part.own.contains(callee) && is_copied(callee) && part.copied.insert(callee).second)
        add_needs(part, callee);
    }
  }

  bool is_copied(ir::FunctionId id) const {
    return function(id).is_merged ||
           (size_of(id) <= kLargestCopy && Signature(data_, id).may_be_inlined());
  }

  const ChunkData& data_;
  const Functions& functions_;
  std::vector<Part> parts_;
};

}  // namespace

bool is_worth_dividing(const ir::Program& program) {
  size_t size = 0;
  for (const ir::Function& function : program.functions) {
    if (function.is_called()) size += own_size(program, function);
  }
  return size > kLargestWholeCart;
}

std::vector<Part> divide(const ChunkData& data, const Functions& functions) {
  return Divider(data, functions).divide();
}

}  // namespace cw::emit
