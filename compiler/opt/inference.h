// Whole-program type inference: what every value may be, and so what every call may reach.
//
// It runs the cart on types instead of values, from the main chunk, until nothing grows. Registers
// are tracked from point to point, and narrowed by the tests and checks that they pass. Globals,
// fields, captures, parameters and results each have one type for the whole run. It starts from
// "never happens" and adds only what some reachable instruction can cause, so its result is a
// proof.
#pragma once

#include <optional>

#include "compiler/ir/ir.h"
#include "compiler/opt/abstract_heap.h"

namespace cw::opt {

// Writes the types of operands, registers and globals, and each instruction's `is_raw`, `may_run`
// and `open_count`. Past a bound on its work it gives up: it returns nothing, and claims nothing.
std::optional<AbstractHeap> infer_types(ir::Program& program);

}  // namespace cw::opt
