#include "compiler/opt/optimise.h"

#include <stdexcept>

#include "compiler/ir/verify.h"
#include "compiler/opt/passes.h"

namespace cw::opt {
namespace {

void verify_after(const std::string& stage, const ir::Program& program) {
  try {
    ir::verify(program);
  } catch (const std::logic_error& error) {
    throw std::logic_error("after " + stage + ", " + error.what());
  }
}

}  // namespace

std::optional<std::string> optimise(ir::Program& program, const Options& options) {
  if (options.verify) verify_after("lowering", program);
  program.is_optimised = true;
  Context context = {program};
  for (const Step& step : pipeline()) {
    step.pass->run(context);
    const std::string name = name_of(step);
    if (options.verify) verify_after(name, program);
    if (options.after_pass) options.after_pass(name);
    const bool has_inferred = (step.pass->gives & fact::kTypes) != 0;
    if (has_inferred && !context.inference.heap) return context.inference.why_not;
  }
  return std::nullopt;
}

}  // namespace cw::opt
