#include "compiler/toolchain/format.h"

#include <clang/Format/Format.h>

namespace cw::toolchain {

std::string format(const std::string& source) {
  clang::format::FormatStyle style =
      clang::format::getGoogleStyle(clang::format::FormatStyle::LK_Cpp);
  style.ColumnLimit = 100;
  style.DerivePointerAlignment = false;
  // A cart's own text stays exactly as the emitter escaped it.
  style.BreakStringLiterals = false;
  style.ReflowComments = false;
  const clang::tooling::Range everything(0, source.size());
  return llvm::cantFail(clang::tooling::applyAllReplacements(
      source, clang::format::reformat(style, source, everything)));
}

}  // namespace cw::toolchain
