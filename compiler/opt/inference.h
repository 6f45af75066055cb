// Whole-program type inference: what every value may be, and so what every call may reach.
//
// It is an abstract interpreter, which runs the cart on types from the main chunk until no type
// grows. Registers are flow-sensitive, and are narrowed by the tests and checks that they pass.
// Globals, fields, captures, parameters and results each have one type for the whole run. Every
// type starts empty, and gains all that any reachable instruction can give it, so the result is
// sound.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/ir/ir.h"
#include "compiler/opt/abstract_heap.h"

namespace cw::opt {

struct Inference {
  std::optional<AbstractHeap> heap = {};
  std::string why_not = {};  // If there is no heap: why inference gave up.
  // For each string that a type may list, by Object::index: the field that it stands for.
  std::vector<ir::Name> names_of_strings = {};
};

// Writes the types of operands, registers and globals, and each instruction's `is_raw`,
// `only_reads`, `may_run` and `open_count`. It gives up if it passes a bound on its work, or meets
// a builtin that has no model (stdlib/models.h). Every type is then "any".
Inference infer_types(ir::Program& program, std::span<const ir::Builtin> builtins = ir::builtins());

}  // namespace cw::opt
