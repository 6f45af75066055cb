#include "compiler/toolchain/profiling.h"

#include <fcntl.h>
#include <llvm/DebugInfo/Symbolize/Symbolize.h>
#include <llvm/Remarks/Remark.h>
#include <llvm/Remarks/RemarkParser.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>

#include "compiler/cart/error.h"

namespace cw::toolchain {
namespace {

template <typename Result>
Result checked(llvm::Expected<Result> result) {
  if (!result) throw cart::CallError("cannot read the program: " + toString(result.takeError()));
  return std::move(*result);
}

llvm::symbolize::LLVMSymbolizer::Options symboliser_options() {
  llvm::symbolize::LLVMSymbolizer::Options options;
  options.PathStyle = llvm::DILineInfoSpecifier::FileLineInfoKind::RelativeFilePath;
  return options;
}

std::string unless_unknown(const std::string& text) {
  return text == llvm::DILineInfo::BadString ? "" : text;
}

}  // namespace

std::vector<SourceLine> vectorised_loops(std::string_view remarks) {
  std::vector<SourceLine> loops;
  const auto parser = checked(createRemarkParser(llvm::remarks::Format::YAML, remarks));
  // The parser reports the end of its input as an error.
  while (const auto next = llvm::expectedToOptional(parser->next())) {
    const llvm::remarks::Remark& remark = **next;
    if (remark.RemarkName != "Vectorized" || !remark.Loc) continue;
    loops.push_back({"", remark.Loc->SourceFilePath.str(), remark.Loc->SourceLine});
  }
  return loops;
}

struct Symboliser::State {
  std::string path;
  llvm::symbolize::LLVMSymbolizer reader{symboliser_options()};
};

Symboliser::Symboliser(std::string program_path) : state_(std::make_unique<State>()) {
  state_->path = std::move(program_path);
}

Symboliser::~Symboliser() = default;

std::vector<SourceLine> Symboliser::lines_at(uint64_t address) {
  const llvm::DIInliningInfo frames =
      checked(state_->reader.symbolizeInlinedCode(state_->path, {address}));
  std::vector<SourceLine> lines;
  for (uint32_t i = 0; i < frames.getNumberOfFrames(); ++i) {
    const llvm::DILineInfo& frame = frames.getFrame(i);
    lines.push_back(
        {unless_unknown(frame.FunctionName), unless_unknown(frame.FileName), frame.Line});
  }
  return lines;
}

int run_program(const std::string& path, const Arguments& arguments, bool quiet) {
  Arguments words = arguments;
  words.insert(words.begin(), path);
  std::vector<char*> pointers;
  for (std::string& word : words) {
    pointers.push_back(word.data());
  }
  pointers.push_back(nullptr);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  if (quiet) posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, STDOUT_FILENO);
  pid_t child = 0;
  const int error = posix_spawn(&child, path.c_str(), &files, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw cart::CallError("cannot start " + path + ": " + std::strerror(error));

  int status = 0;
  waitpid(child, &status, 0);
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  throw cart::CallError("the cart was killed: " + std::string(strsignal(WTERMSIG(status))));
}

}  // namespace cw::toolchain
