#include <cstdio>

#include "compiler/cli/commands.h"
#include "compiler/cli/footprint.h"
#include "compiler/toolchain/files.h"

namespace cw::cli {

void build(const CompileOptions& options, const toolchain::Target& target, std::string output) {
  const Translation translation = translate(options, target.takes_parts);
  if (output.empty()) output = "./" + translation.name + std::string(target.suffix);
  translation.protect_inputs(output);
  std::fputs(translation.companions.c_str(), stderr);
  const std::string program = compile(translation, options, target);
  if (target.name == toolchain::kCortexM.name) {
    std::fputs(check_footprint(program, options.ram_kib).c_str(), output == "-" ? stderr : stdout);
  }
  using toolchain::FileKind;
  toolchain::replace_file(output, program,
                          target.is_executable ? FileKind::kExecutable : FileKind::kData);
}

}  // namespace cw::cli
