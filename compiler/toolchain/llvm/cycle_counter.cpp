#include "compiler/toolchain/llvm/cycle_counter.h"

#include <llvm/IR/InstIterator.h>

#include <cstddef>

#include "runtime/lua/state.h"

namespace cw::toolchain {
namespace {

constexpr const char* kStateSymbol = "_ZN2cw3lua5stateE";
static_assert(offsetof(lua::State, cycles.left) == 0, "the counter has the address of the state");

}  // namespace

CycleCounter::CycleCounter(llvm::GlobalVariable& state)
    : state_(&state), type_(llvm::Type::getInt64Ty(state.getContext())) {}

std::optional<CycleCounter> CycleCounter::find_in(llvm::Module& module) {
  llvm::GlobalVariable* const state = module.getNamedGlobal(kStateSymbol);
  // A 32-bit processor has no register to spare.
  if (state == nullptr || module.getDataLayout().getPointerSizeInBits() != 64) return std::nullopt;
  CycleCounter counter(*state);
  for (const llvm::User* const user : state->users()) {
    const auto* const store = llvm::dyn_cast<llvm::StoreInst>(user);
    if (store == nullptr || !counter.is_access(*store)) continue;
    counter.alias_tags_.TBAA = store->getAAMetadata().TBAA;
    if (counter.alias_tags_.TBAA != nullptr) return counter;
  }
  return std::nullopt;
}

llvm::MemoryLocation CycleCounter::location() const {
  return llvm::MemoryLocation(state_, llvm::LocationSize::precise(sizeof(int64_t)), alias_tags_);
}

bool CycleCounter::is_access(const llvm::Instruction& instruction) const {
  if (llvm::getLoadStorePointerOperand(&instruction) != state_) return false;
  const llvm::Value* value = &instruction;
  if (llvm::isa<llvm::StoreInst>(instruction)) value = instruction.getOperand(0);
  return value->getType() == type_ && !instruction.isVolatile() && !instruction.isAtomic();
}

bool CycleCounter::is_worth_keeping_in(const llvm::Function& function) const {
  // A call that may throw ends its block, so there is no one place to load the counter after it.
  if (function.hasOptSize() || function.hasPersonalityFn()) return false;
  return llvm::any_of(llvm::instructions(function),
                      [this](const llvm::Instruction& each) { return is_store(each); });
}

llvm::Value* CycleCounter::load(llvm::IRBuilder<>& builder) const {
  llvm::LoadInst* const load = builder.CreateLoad(type_, state_);
  load->setAAMetadata(alias_tags_);
  return load;
}

void CycleCounter::store(llvm::IRBuilder<>& builder, llvm::Value* value) const {
  builder.CreateStore(value, state_)->setAAMetadata(alias_tags_);
}

llvm::PreservedAnalyses KeepCounterInRegister::run(llvm::Module& module,
                                                   llvm::ModuleAnalysisManager& analyses) {
  const std::optional<CycleCounter> counter = CycleCounter::find_in(module);
  if (!counter) return llvm::PreservedAnalyses::all();
  const CountingFunctions counting = pass_counter_through_calls(module, *counter);

  llvm::FunctionAnalysisManager& of_functions =
      analyses.getResult<llvm::FunctionAnalysisManagerModuleProxy>(module).getManager();
  of_functions.clear();  // Bodies have moved from one function to another.
  for (llvm::Function& function : module) {
    if (counter->is_worth_keeping_in(function))
      promote_counter(function, *counter, counting, of_functions);
  }
  return llvm::PreservedAnalyses::none();
}

}  // namespace cw::toolchain
