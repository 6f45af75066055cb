#include "compiler/toolchain/llvm/cycle_counter.h"

#include <gtest/gtest.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Transforms/Scalar/DCE.h>

#include <string>

namespace cw::toolchain {
namespace {

// In the functions below, `CHARGE` stands for the load, subtraction and store of one.
class Counter : public testing::Test {
 protected:
  void optimise(std::string functions) {
    for (size_t at = 0; (at = functions.find("CHARGE")) != std::string::npos;) {
      const std::string name = "%at" + std::to_string(at);
      std::string charge = name + " = load i64, ptr @_ZN2cw3lua5stateE, !tbaa !2\n";
      charge += name + ".less = sub i64 " + name + ", 1\n";
      charge += "store i64 " + name + ".less, ptr @_ZN2cw3lua5stateE, !tbaa !2";
      functions.replace(at, std::string_view("CHARGE").size(), charge);
    }
    llvm::SMDiagnostic error;
    module_ = llvm::parseAssemblyString(functions + R"(
      @_ZN2cw3lua5stateE = external global [8 x i64]
      declare void @anything()
      declare void @only_reads() memory(read)
      !0 = !{!"root"}
      !1 = !{!"counter", !0}
      !2 = !{!1, !1, i64 0}
      !3 = !{!"value", !0}
      !4 = !{!3, !3, i64 0})",
                                        error, context_);
    ASSERT_NE(module_, nullptr) << error.getMessage().str();
    run_passes();
    ASSERT_FALSE(llvm::verifyModule(*module_, &llvm::errs()));
  }

  // The function's blocks, each with its loads and stores of the counter, and its calls.
  std::string accesses_of(const std::string& name) const {
    const llvm::Value* const state = module_->getNamedGlobal("_ZN2cw3lua5stateE");
    std::string text;
    for (const llvm::BasicBlock& block : *module_->getFunction(name)) {
      text += (text.empty() ? "" : " ") + block.getName().str() + ":";
      for (const llvm::Instruction& each : block) {
        if (llvm::getLoadStorePointerOperand(&each) == state || llvm::isa<llvm::CallInst>(each))
          text += std::string(" ") + each.getOpcodeName();
      }
    }
    return text;
  }

 private:
  void run_passes() {
    llvm::LoopAnalysisManager of_loops;
    llvm::FunctionAnalysisManager of_functions;
    llvm::CGSCCAnalysisManager of_call_graph;
    llvm::ModuleAnalysisManager of_module;
    llvm::PassBuilder builder;
    builder.registerModuleAnalyses(of_module);
    builder.registerFunctionAnalyses(of_functions);
    builder.crossRegisterProxies(of_loops, of_functions, of_call_graph, of_module);
    llvm::ModulePassManager passes;
    passes.addPass(KeepCounterInRegister());
    passes.addPass(llvm::createModuleToFunctionPassAdaptor(llvm::DCEPass()));
    passes.run(*module_, of_module);
  }

  llvm::LLVMContext context_;
  std::unique_ptr<llvm::Module> module_;
};

TEST_F(Counter, LeavesALoopExceptAroundItsCalls) {
  optimise(R"(define void @f(i1 %is_rare, i1 %goes_on, ptr %item) {
    start: br label %head
    head: CHARGE
          store i64 0, ptr %item, !tbaa !4
          br i1 %is_rare, label %rare, label %latch
    rare: call void @anything()
          br label %latch
    latch: br i1 %goes_on, label %head, label %end
    end: ret void
  })");
  EXPECT_EQ(accesses_of("f"), "start: load head: rare: store call load latch: end: store");
}

TEST_F(Counter, IsStoredOnlyIfItHasChangedAndLoadedOnlyIfItMayHave) {
  optimise(R"(define void @f() {
    start: CHARGE
           call void @only_reads()
           CHARGE
           call void @anything()
           call void @anything()
           ret void
  })");
  EXPECT_EQ(accesses_of("f"), "start: load store call store call call");
}

TEST_F(Counter, IsInMemoryForAStoreThatMayHitIt) {
  optimise(R"(define void @f(ptr %byte) {
    start: CHARGE
           store i8 0, ptr %byte
           CHARGE
           ret void
  })");
  EXPECT_EQ(accesses_of("f"), "start: load store load store");
}

TEST_F(Counter, TravelsThroughDirectCalls) {
  optimise(R"(define internal i32 @callee(i32 %x) {
    start: CHARGE
           ret i32 %x
  }
  define i32 @f() {
    start: CHARGE
           %one = call i32 @callee(i32 1)
           CHARGE
           %two = call i32 @callee(i32 %one)
           ret i32 %two
  })");
  EXPECT_EQ(accesses_of("callee"), "start:");
  EXPECT_EQ(accesses_of("f"), "start: load call call store");
  EXPECT_EQ(accesses_of("callee.wrapper"), ": load call store");
}

TEST_F(Counter, StaysInMemoryInCodeThatIsCompiledForSize) {
  optimise(R"(define internal void @callee() {
    start: CHARGE
           ret void
  }
  define void @quick() {
    start: call void @callee()
           ret void
  }
  define void @f() optsize {
    start: CHARGE
           call void @callee()
           ret void
  })");
  EXPECT_EQ(accesses_of("f"), "start: load store load call store");
}

}  // namespace
}  // namespace cw::toolchain
