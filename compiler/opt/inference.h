// Whole-program type inference: what every value may be, and so what every call may reach.
//
// It runs the cart on types instead of values, from the main chunk, until nothing grows. Registers
// are tracked from point to point, and narrowed by the tests and checks that they pass. Globals,
// fields, captures, parameters and results each have one type for the whole run. It starts from
// "never happens" and adds only what some reachable instruction can cause, so its result is a
// proof.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "compiler/ir/ir.h"
#include "compiler/opt/abstract_heap.h"

namespace cw::opt {

struct Inference {
  std::optional<AbstractHeap> heap = {};
  std::string why_not = {};  // If there is no heap: why inference gave up.
};

// Writes the types of operands, registers and globals, and each instruction's `is_raw`, `may_run`
// and `open_count`. It gives up past a bound on its work, or at a builtin that has no model, and
// then claims nothing.
Inference infer_types(ir::Program& program, std::span<const ir::Builtin> builtins = ir::builtins());

}  // namespace cw::opt
