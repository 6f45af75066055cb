#include "compiler/cli/commands.h"
#include "compiler/ir/lower.h"
#include "compiler/ir/print.h"
#include "compiler/opt/optimise.h"
#include "compiler/syntax/printer.h"
#include "compiler/toolchain/files.h"

namespace cw::cli {

void dump(const CompileOptions& options, const std::string& stage) {
  const cart::Cart cart = cart::load(options.cart);
  const syntax::Chunk chunk = parse(cart);
  if (stage == "ast") {
    toolchain::replace_file("-", syntax::print(chunk));
    return;
  }
  ir::Program program = ir::lower(chunk, cart.source);
  if (options.optimise) opt::optimise(program);
  toolchain::replace_file("-", ir::print(program));
}

}  // namespace cw::cli
