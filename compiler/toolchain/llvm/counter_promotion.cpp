#include <llvm/IR/CFG.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include <vector>

#include "compiler/toolchain/llvm/cycle_counter.h"

namespace cw::toolchain {
namespace {

// Points the function's own accesses at a local variable, which LLVM then turns into values.
class CounterPromoter {
 public:
  CounterPromoter(llvm::Function& function, const CycleCounter& counter)
      : function_(function), counter_(counter), builder_(function.getContext()) {}

  void find_sharers(const CountingFunctions& counting, llvm::AAResults& aliases) {
    llvm::BatchAAResults batch(aliases);
    for (const llvm::Instruction& each : llvm::instructions(function_)) {
      const auto* const call = llvm::dyn_cast<llvm::CallBase>(&each);
      if (counter_.is_access(each) ||
          (call != nullptr && counting.contains(call->getCalledFunction())))
        continue;
      llvm::ModRefInfo use = batch.getModRefInfo(&each, counter_.location());
      if (llvm::isa<llvm::ReturnInst>(each) && !counting.contains(&function_))
        use = llvm::ModRefInfo::Ref;
      if (llvm::isModOrRefSet(use)) sharers_[&each] = use;
    }
  }

  void promote(llvm::DominatorTree& dominators) {
    find_stale_blocks();
    builder_.SetInsertPointPastAllocas(&function_);
    local_ = builder_.CreateAlloca(counter_.type());
    for (llvm::BasicBlock& block : function_) {
      rewrite(block);
    }
    reload_before(*local_->getNextNode());
    llvm::PromoteMemToReg({local_}, dominators);
  }

 private:
  // Memory is "stale" where the function may have changed the counter since it was last stored.
  bool is_stale_after(const llvm::Instruction& instruction, bool was_stale) const {
    return counter_.is_store(instruction) || (was_stale && !sharers_.contains(&instruction));
  }

  void find_stale_blocks() {
    std::vector<const llvm::BasicBlock*> pending;
    llvm::append_range(pending, llvm::make_pointer_range(function_));
    while (!pending.empty()) {
      const llvm::BasicBlock* const block = pending.back();
      pending.pop_back();
      bool is_stale = starts_stale_.contains(block);
      for (const llvm::Instruction& each : *block) {
        is_stale = is_stale_after(each, is_stale);
      }
      if (!is_stale) continue;
      for (const llvm::BasicBlock* const next : llvm::successors(block)) {
        if (starts_stale_.insert(next).second) pending.push_back(next);
      }
    }
  }

  // The range is already past what is added around an instruction.
  void rewrite(llvm::BasicBlock& block) {
    bool is_stale = starts_stale_.contains(&block);
    for (llvm::Instruction& each : llvm::make_early_inc_range(block)) {
      const llvm::ModRefInfo use = sharers_.lookup(&each);
      if (is_stale && llvm::isModOrRefSet(use)) store_before(each);
      if (llvm::isModSet(use)) reload_before(*each.getNextNode());
      is_stale = is_stale_after(each, is_stale);
      if (counter_.is_access(each))
        each.replaceUsesOfWith(llvm::getLoadStorePointerOperand(&each), local_);
    }
  }

  void store_before(llvm::Instruction& instruction) {
    builder_.SetInsertPoint(&instruction);
    counter_.store(builder_, builder_.CreateLoad(counter_.type(), local_));
  }

  void reload_before(llvm::Instruction& instruction) {
    builder_.SetInsertPoint(&instruction);
    builder_.CreateStore(counter_.load(builder_), local_);
  }

  llvm::Function& function_;
  const CycleCounter& counter_;
  llvm::IRBuilder<> builder_;
  // The instructions that may read or write the counter's memory on behalf of other code.
  llvm::DenseMap<const llvm::Instruction*, llvm::ModRefInfo> sharers_;
  llvm::SmallPtrSet<const llvm::BasicBlock*, 16> starts_stale_;
  llvm::AllocaInst* local_ = nullptr;
};

}  // namespace

void promote_counter(llvm::Function& function, const CycleCounter& counter,
                     const CountingFunctions& counting, llvm::FunctionAnalysisManager& analyses) {
  CounterPromoter promoter(function, counter);
  promoter.find_sharers(counting, analyses.getResult<llvm::AAManager>(function));
  promoter.promote(analyses.getResult<llvm::DominatorTreeAnalysis>(function));
}

}  // namespace cw::toolchain
