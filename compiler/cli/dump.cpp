#include <algorithm>

#include "compiler/cart/error.h"
#include "compiler/cli/commands.h"
#include "compiler/ir/lower.h"
#include "compiler/ir/print.h"
#include "compiler/opt/changes.h"
#include "compiler/opt/optimise.h"
#include "compiler/opt/passes.h"
#include "compiler/syntax/printer.h"
#include "compiler/toolchain/files.h"

namespace cw::cli {
namespace {

std::string changes_by_pass(ir::Program program, const CompileOptions& options) {
  opt::ChangeCounter counter(program);
  const auto note = [&](const std::string& pass) { counter.note(pass); };
  if (options.optimise) opt::optimise(program, {.verify = options.verify, .after_pass = note});
  return counter.table();
}

}  // namespace

void dump(const CompileOptions& options, const std::string& stage) {
  const cart::Cart cart = cart::load(options.cart);
  const syntax::Chunk chunk = parse(cart);
  if (stage == "ast") {
    toolchain::replace_file("-", syntax::print(chunk));
  } else if (stage == "changes") {
    toolchain::replace_file("-", changes_by_pass(ir::lower(chunk, cart.source), options));
  } else {
    toolchain::replace_file("-", ir::print(make_ir(chunk, cart.source, options)));
  }
}

void dump_passes() { toolchain::replace_file("-", opt::describe_pipeline()); }

void dump_after(const CompileOptions& options, const std::string& pass) {
  if (std::ranges::count(opt::pipeline(), pass, opt::name_of) == 0)
    throw cart::CallError("there is no pass called " + pass + "; --dump passes lists them");
  if (!options.optimise) throw cart::CallError("-O0 runs no pass; use --dump ir");

  const cart::Cart cart = cart::load(options.cart);
  ir::Program program = ir::lower(parse(cart), cart.source);
  bool has_run = false;
  const auto print_if_wanted = [&](const std::string& name) {
    if (name != pass) return;
    toolchain::replace_file("-", ir::print(program));
    has_run = true;
  };
  const std::optional<std::string> gave_up =
      opt::optimise(program, {.verify = options.verify, .after_pass = print_if_wanted});
  if (!has_run)
    throw cart::CallError(pass + " did not run, as type inference gave up: " + gave_up.value());
}

}  // namespace cw::cli
