#include <vector>

#include "compiler/toolchain/llvm/cycle_counter.h"

namespace cw::toolchain {
namespace {

std::vector<llvm::CallInst*> direct_calls_of(llvm::Function& function) {
  std::vector<llvm::CallInst*> calls;
  for (llvm::Use& use : function.uses()) {
    auto* const call = llvm::dyn_cast<llvm::CallInst>(use.getUser());
    if (call != nullptr && call->getCalledFunction() == &function && call->isCallee(&use))
      calls.push_back(call);
  }
  return calls;
}

bool has_plain_convention(const llvm::Function& function) {
  const llvm::CallingConv::ID convention = function.getCallingConv();
  return (convention == llvm::CallingConv::C || convention == llvm::CallingConv::Fast) &&
         !function.isVarArg() && !function.hasStructRetAttr();
}

bool gains_by_counting(llvm::Function& function, const CycleCounter& counter) {
  if (!function.hasLocalLinkage() || !has_plain_convention(function)) return false;
  const auto is_in_quick_code = [](const llvm::CallInst* call) {
    return !call->getFunction()->hasOptSize();
  };
  return counter.is_worth_keeping_in(function) &&
         llvm::any_of(direct_calls_of(function), is_in_quick_code);
}

// Moves a function's body into a new one that passes the counter. The old one becomes a wrapper,
// for whoever has its address.
class CountingRewriter {
 public:
  CountingRewriter(llvm::Function& function, const CycleCounter& counter)
      : wrapper_(function),
        counter_(counter),
        has_result_(!function.getReturnType()->isVoidTy()),
        builder_(function.getContext()) {}

  llvm::Function* rewrite() {
    declare_body();
    move_body();
    for (llvm::CallInst* const call : direct_calls_of(wrapper_)) {
      builder_.SetInsertPoint(call);
      llvm::Value* const result = call_body({call->arg_begin(), call->arg_end()});
      if (has_result_) call->replaceAllUsesWith(result);
      call->eraseFromParent();
    }
    fill_wrapper();
    return body_;
  }

 private:
  void declare_body() {
    std::vector<llvm::Type*> parameters = wrapper_.getFunctionType()->params();
    parameters.push_back(counter_.type());
    llvm::Type* returned = counter_.type();
    if (has_result_) returned = llvm::StructType::get(wrapper_.getReturnType(), returned);
    body_ = llvm::Function::Create(llvm::FunctionType::get(returned, parameters, false),
                                   wrapper_.getLinkage(), "", wrapper_.getParent());
    body_->copyAttributesFrom(&wrapper_);
    // What was said of the result is not true of the pair.
    body_->setAttributes(wrapper_.getAttributes().removeAttributesAtIndex(
        body_->getContext(), llvm::AttributeList::ReturnIndex));
    for (llvm::Argument& argument : body_->args()) {
      argument.removeAttr(llvm::Attribute::Returned);
    }
    // Debuggers and profilers should find the code under its own name.
    body_->takeName(&wrapper_);
    wrapper_.setName(body_->getName() + ".wrapper");
    body_->setSubprogram(wrapper_.getSubprogram());
    wrapper_.setSubprogram(nullptr);
  }

  void move_body() {
    body_->splice(body_->begin(), &wrapper_);
    for (llvm::Argument& argument : wrapper_.args()) {
      argument.replaceAllUsesWith(body_->getArg(argument.getArgNo()));
    }
    builder_.SetInsertPointPastAllocas(body_);
    counter_.store(builder_, body_->getArg(wrapper_.arg_size()));
    for (llvm::BasicBlock& block : *body_) {
      if (auto* const exit = llvm::dyn_cast<llvm::ReturnInst>(block.getTerminator()))
        return_counter_at(*exit);
    }
  }

  void return_counter_at(llvm::ReturnInst& exit) {
    builder_.SetInsertPoint(&exit);
    llvm::Value* const count = counter_.load(builder_);
    if (has_result_) {
      llvm::Value* const pair[] = {exit.getReturnValue(), count};
      builder_.CreateAggregateRet(pair, std::size(pair));
    } else {
      builder_.CreateRet(count);
    }
    exit.eraseFromParent();
  }

  // Returns the function's own result, or null if it has none.
  llvm::Value* call_body(llvm::SmallVector<llvm::Value*> arguments) {
    arguments.push_back(counter_.load(builder_));
    llvm::CallInst* const call = builder_.CreateCall(body_, arguments);
    call->setCallingConv(body_->getCallingConv());
    call->setAttributes(body_->getAttributes().removeFnAttributes(body_->getContext()));
    counter_.store(builder_, has_result_ ? builder_.CreateExtractValue(call, 1) : call);
    return has_result_ ? builder_.CreateExtractValue(call, 0) : nullptr;
  }

  void fill_wrapper() {
    builder_.SetInsertPoint(llvm::BasicBlock::Create(wrapper_.getContext(), "", &wrapper_));
    builder_.SetCurrentDebugLocation({});
    llvm::Value* const result =
        call_body(llvm::to_vector_of<llvm::Value*>(llvm::make_pointer_range(wrapper_.args())));
    if (has_result_) {
      builder_.CreateRet(result);
    } else {
      builder_.CreateRetVoid();
    }
  }

  llvm::Function& wrapper_;
  const CycleCounter& counter_;
  bool has_result_;
  llvm::IRBuilder<> builder_;
  llvm::Function* body_ = nullptr;
};

}  // namespace

CountingFunctions pass_counter_through_calls(llvm::Module& module, const CycleCounter& counter) {
  std::vector<llvm::Function*> chosen;
  for (llvm::Function& function : module) {
    if (gains_by_counting(function, counter)) chosen.push_back(&function);
  }
  CountingFunctions counting;
  for (llvm::Function* const function : chosen) {
    counting.insert(CountingRewriter(*function, counter).rewrite());
  }
  return counting;
}

}  // namespace cw::toolchain
