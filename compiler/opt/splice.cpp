#include "compiler/opt/splice.h"

#include <algorithm>
#include <map>
#include <utility>

#include "compiler/opt/arity.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Operand;

class Splicer {
 public:
  Splicer(ir::Program& program, Rewriter& caller, const Instruction& call, ir::Function callee)
      : program_(program),
        caller_(caller),
        call_(call),
        body_(std::move(callee)),
        inlined_at_(call.tail == ir::Tail::kFrameless ? program.sites[call.site].inlined_at
                                                      : call.site) {}

  void splice() {
    close_returns(body_, call_.results.size());
    ir::Function& function = caller_.function();
    first_register_ = static_cast<ir::Register>(function.registers.size());
    function.registers.insert(function.registers.end(), body_.registers.begin(),
                              body_.registers.end());
    first_label_ = std::exchange(function.label_count, function.label_count + body_.label_count);
    const ir::Label done = function.new_label();

    pass_arguments();
    caller_.add(ir::jump(first_label_ + body_.blocks.front().label));
    for (ir::Block& block : body_.blocks) {
      caller_.begin_block(first_label_ + block.label);
      for (Instruction& instruction : block.instructions) {
        adapt(instruction);
        add(std::move(instruction), done);
      }
    }
    caller_.begin_block(done);
  }

 private:
  static Operand at_or_nil(const std::vector<Operand>& operands, size_t index) {
    return index < operands.size() ? operands[index] : Operand();
  }

  void pass_arguments() {
    const Operand& callee = call_.operands.front();
    if (!callee.type.is_within(ir::kind::kFunction))
      caller_.add({.op = Op::kCheckFunction, .operands = {callee}, .site = call_.site});
    closure_ = caller_.hold(callee);
    const size_t named = body_.parameters.size();
    for (size_t i = 0; i < named; ++i) {
      caller_.add(
          ir::copy(first_register_ + body_.parameters[i], at_or_nil(call_.operands, i + 1)));
    }
    for (size_t i = named + 1; body_.is_vararg && i < call_.operands.size(); ++i) {
      varargs_.push_back(caller_.hold(call_.operands[i]));
    }
  }

  // Copies `count` consecutive sites for this inlined body. The copies are consecutive too.
  ir::SiteId copy_of(ir::SiteId first, size_t count = 1) {
    if (const auto found = sites_.find(first); found != sites_.end()) return found->second;
    const ir::SiteId outer = program_.sites[first].inlined_at;
    const ir::SiteId inlined_at = outer == 0 ? inlined_at_ : copy_of(outer);
    sites_[first] = static_cast<ir::SiteId>(program_.sites.size());
    for (size_t i = 0; i < count; ++i) {
      program_.sites.push_back(ir::Site(program_.sites[first + i]));
      program_.sites.back().inlined_at = inlined_at;
    }
    return sites_[first];
  }

  void adapt(Instruction& instruction) {
    for (ir::Register& result : instruction.results) {
      result += first_register_;
    }
    for (Operand& operand : instruction.operands) {
      if (operand.is_register()) operand.index += first_register_;
      if (operand.source == Operand::Source::kSelf) operand = closure_;
    }
    for (ir::Label& target : instruction.targets) {
      target += first_label_;
    }
    // Inference tells tables apart by their constructors.
    if (instruction.op == Op::kNewTable || instruction.op == Op::kNewList) {
      program_.constructors.push_back(ir::Constructor(program_.constructors[instruction.index]));
      instruction.index = static_cast<uint32_t>(program_.constructors.size() - 1);
    }
    if (instruction.site != 0)
      instruction.site = copy_of(instruction.site, instruction.site_count());
  }

  void add(Instruction instruction, ir::Label done) {
    if (instruction.takes_open && std::exchange(varargs_are_open_, false)) {
      instruction.takes_open = false;
      instruction.operands.insert(instruction.operands.end(), varargs_.begin(), varargs_.end());
    }
    if (instruction.op == Op::kVarargs) {
      varargs_are_open_ = instruction.gives_open;
      assign(instruction.results, varargs_);
    } else if (instruction.op == Op::kReturn) {
      assign(call_.results, instruction.operands);
      caller_.add(ir::jump(done));
    } else {
      caller_.add(std::move(instruction));
    }
  }

  void assign(const std::vector<ir::Register>& registers, const std::vector<Operand>& values) {
    for (size_t i = 0; i < registers.size(); ++i) {
      caller_.add(ir::copy(registers[i], at_or_nil(values, i)));
    }
  }

  ir::Program& program_;
  Rewriter& caller_;
  const Instruction& call_;
  ir::Function body_;
  ir::SiteId inlined_at_;
  ir::Register first_register_ = 0;
  ir::Label first_label_ = 0;
  Operand closure_;
  std::vector<Operand> varargs_;
  bool varargs_are_open_ = false;
  std::map<ir::SiteId, ir::SiteId> sites_;
};

}  // namespace

void splice(ir::Program& program, Rewriter& caller, const Instruction& call,
            const ir::Function& callee) {
  Splicer(program, caller, call, callee).splice();
}

}  // namespace cw::opt
