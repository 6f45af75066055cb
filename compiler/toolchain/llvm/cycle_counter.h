// The cycle counter (runtime/lua/cycles.h), as LLVM's IR shows it.
//
// Compiled code changes the counter in nearly every block. In memory, each change must wait for the
// store before it, and LLVM's own passes leave it there wherever a loop has a call, however rare.
// The two steps below keep it in a register instead. They assume nothing about the cart or the
// runtime: memory is up to date whenever other code could look at it.
#pragma once

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PassManager.h>

#include <optional>

namespace cw::toolchain {

class CycleCounter {
 public:
  // Nothing if the module never stores a 64-bit counter.
  static std::optional<CycleCounter> find_in(llvm::Module& module);

  llvm::Type* type() const { return type_; }
  llvm::MemoryLocation location() const;

  // Whether it is a plain load or store of just the counter.
  bool is_access(const llvm::Instruction& instruction) const;
  bool is_store(const llvm::Instruction& instruction) const {
    return llvm::isa<llvm::StoreInst>(instruction) && is_access(instruction);
  }
  // Whether the function changes the counter, and is compiled for speed.
  bool is_worth_keeping_in(const llvm::Function& function) const;

  llvm::Value* load(llvm::IRBuilder<>& builder) const;
  void store(llvm::IRBuilder<>& builder, llvm::Value* value) const;

 private:
  explicit CycleCounter(llvm::GlobalVariable& state);

  llvm::GlobalVariable* state_;
  llvm::Type* type_;
  llvm::AAMDNodes alias_tags_;
};

using CountingFunctions = llvm::SmallPtrSet<const llvm::Function*, 16>;

// Makes each function that has direct callers, all in this module, take the counter as its last
// argument and return it beside its result. Returns those functions. Each still stores the counter
// as it starts and loads it as it ends, and its callers do the reverse, so memory is always right.
CountingFunctions pass_counter_through_calls(llvm::Module& module, const CycleCounter& counter);

// Makes the counter a value in `function`. It is stored only before an instruction that may use the
// memory, and loaded again after one that may change it.
void promote_counter(llvm::Function& function, const CycleCounter& counter,
                     const CountingFunctions& counting, llvm::FunctionAnalysisManager& analyses);

// Both steps, as a pass for LLVM's pipeline. It belongs after inlining.
struct KeepCounterInRegister : llvm::PassInfoMixin<KeepCounterInRegister> {
  static llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager& analyses);
};

}  // namespace cw::toolchain
