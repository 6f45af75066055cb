#include "compiler/toolchain/llvm/clang.h"

#include <clang/Basic/DiagnosticOptions.h>
#include <clang/Basic/FileManager.h>
#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Driver/Compilation.h>
#include <clang/Driver/Driver.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Tooling/Tooling.h>
#include <lld/Common/Driver.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Errno.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Support/VirtualFileSystem.h>
#include <llvm/TargetParser/Host.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <mutex>

#include "compiler/cart/error.h"
#include "compiler/toolchain/config.h"
#include "compiler/toolchain/llvm/cycle_counter.h"
#include "compiler/toolchain/llvm/memory_files.h"
#include "runtime/host/files/file_system.h"

LLD_HAS_DRIVER(elf)
LLD_HAS_DRIVER(mingw)

namespace cw::toolchain {
namespace {

// Collects what Clang and LLD have to say.
struct Messages {
  [[noreturn]] void fail(const std::string& what) const {
    throw cart::CallError(what + ":\n" + llvm::StringRef(text).rtrim().str());
  }

  std::string text;
  llvm::raw_string_ostream stream{text};
  llvm::IntrusiveRefCntPtr<clang::DiagnosticOptions> options{new clang::DiagnosticOptions};
  clang::TextDiagnosticPrinter printer{stream, options.get()};
};

void add_own_passes(llvm::PassBuilder& pipeline) {
  pipeline.registerOptimizerEarlyEPCallback(
      [](llvm::ModulePassManager& passes, llvm::OptimizationLevel level) {
        if (level != llvm::OptimizationLevel::O0) passes.addPass(KeepCounterInRegister());
      });
}

class EmitObject : public clang::EmitObjAction {
 protected:
  bool BeginInvocation(clang::CompilerInstance& compiler) override {
    compiler.getCodeGenOpts().PassBuilderCallbacks.emplace_back(add_own_passes);
    return true;
  }
};

void set_up_llvm() {
  llvm::InitializeAllTargets();
  llvm::InitializeAllTargetMCs();
  llvm::InitializeAllAsmPrinters();
  llvm::InitializeAllAsmParsers();
  // A cart's loops have many small branches, and this order of blocks leaves fewer of them taken.
  const char* const options[] = {kClangPath, "-enable-ext-tsp-block-placement"};
  llvm::cl::ParseCommandLineOptions(std::size(options), options);
}

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> file_system(const std::vector<VirtualFile>& files,
                                                            Disk disk) {
  const auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  for (const VirtualFile& file : files) {
    memory->addFile(file.path, 0, llvm::MemoryBuffer::getMemBufferCopy(file.text));
  }
  if (disk == Disk::kHidden) return memory;
  auto both =
      llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::getRealFileSystem());
  both->pushOverlay(memory);
  return both;
}

void compile_to(const std::string& output, const Arguments& arguments,
                const std::vector<VirtualFile>& files, Disk disk) {
  // Without carets, Clang does not print a count of its errors to standard error.
  Arguments command = {kClangPath, "-c",   "-resource-dir",         kClangResourceFolder,
                       "-o",       output, "-fno-caret-diagnostics"};
  command.insert(command.end(), arguments.begin(), arguments.end());

  const auto manager = llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions{},
                                                                     file_system(files, disk));
  clang::tooling::ToolInvocation invocation(command, std::make_unique<EmitObject>(), manager.get());
  Messages messages;
  invocation.setDiagnosticConsumer(&messages.printer);
  if (!invocation.run()) messages.fail("Clang failed");
}

[[noreturn]] void link_and_exit(const std::vector<const char*>& command, const std::string& log) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::error_code ignored;
  llvm::raw_fd_ostream stream(log, ignored);
  stream.SetUnbuffered();
  const lld::Result result = lld::lldMain(
      command, stream, stream, {{lld::Gnu, &lld::elf::link}, {lld::MinGW, &lld::mingw::link}});
  _exit(result.retCode);
}

// LLD's globals keep pointers into a link's memory after it is freed, and the next link may write
// through them. So each link runs in a copy of this process.
void run_lld(const std::vector<const char*>& command, Messages& messages) {
  int status = 0;
  const std::string said = capture([&](const std::string& log) {
    const pid_t child = fork();
    if (child == 0) link_and_exit(command, log);
    if (child < 0 || llvm::sys::RetryAfterSignal(-1, waitpid, child, &status, 0) < 0)
      throw cart::CallError("cannot run " + host::describe_failure("the linker"));
  });
  messages.stream << said;
  if (WIFSIGNALED(status))
    messages.stream << "the linker was killed: " << strsignal(WTERMSIG(status));
  if (status != 0) messages.fail("cannot link");
}

void link_to(const std::string& output, const Arguments& arguments) {
  std::vector<const char*> command = {kClangPath, "--driver-mode=g++"};
  for (const std::string& argument : arguments) {
    command.push_back(argument.c_str());
  }

  // Clang's driver knows the target's start files and libraries. It only plans the link.
  Messages messages;
  clang::DiagnosticsEngine diagnostics(new clang::DiagnosticIDs, messages.options,
                                       &messages.printer, /*ShouldOwnClient=*/false);
  clang::driver::Driver driver(kClangPath, llvm::sys::getDefaultTargetTriple(), diagnostics);

  const std::unique_ptr<clang::driver::Compilation> plan(driver.BuildCompilation(command));
  if (diagnostics.hasErrorOccurred()) messages.fail("cannot link");

  // The last -o counts. The driver is not told, since it would add ".exe" for Windows.
  std::vector<const char*> link_command = {"ld.lld"};
  llvm::append_range(link_command, plan->getJobs().begin()->getArguments());
  link_command.insert(link_command.end(), {"-o", output.c_str()});
  run_lld(link_command, messages);
}

}  // namespace

std::string compile(const Arguments& arguments, const std::vector<VirtualFile>& files, Disk disk) {
  static std::once_flag is_set_up;
  std::call_once(is_set_up, set_up_llvm);
  return capture([&](const std::string& output) { compile_to(output, arguments, files, disk); });
}

std::string link(const Arguments& arguments) {
  return capture([&](const std::string& output) { link_to(output, arguments); });
}

std::string link_bare(const Arguments& arguments) {
  return capture([&](const std::string& output) {
    std::vector<const char*> command = {"ld.lld", "-o", output.c_str()};
    for (const std::string& argument : arguments) {
      command.push_back(argument.c_str());
    }
    Messages messages;
    run_lld(command, messages);
  });
}

}  // namespace cw::toolchain
