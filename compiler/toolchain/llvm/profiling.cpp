#include "compiler/toolchain/profiling.h"

#include <llvm/DebugInfo/Symbolize/Symbolize.h>
#include <llvm/Remarks/Remark.h>
#include <llvm/Remarks/RemarkParser.h>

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

Symboliser::Symboliser(const std::string& program_path) : state_(std::make_unique<State>()) {
  state_->path = program_path;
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

}  // namespace cw::toolchain
