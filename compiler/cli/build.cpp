#include <cstdio>

#include "compiler/cli/commands.h"
#include "compiler/toolchain/files.h"

namespace cw::cli {

void build(const CompileOptions& options, const toolchain::Target& target, std::string output) {
  const Translation translation = translate(options);
  if (output.empty()) output = "./" + translation.name + std::string(target.suffix);
  translation.protect_inputs(output);
  std::fputs(translation.companions.c_str(), stderr);
  using toolchain::FileKind;
  toolchain::replace_file(output, compile(translation, options, target),
                          target.is_executable ? FileKind::kExecutable : FileKind::kData);
}

}  // namespace cw::cli
