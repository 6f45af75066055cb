// The passes and their order, as data.
//
// Each pass says which facts it needs, which it establishes and which it invalidates. An order that
// leaves a need unmet does not compile.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "compiler/ir/ir.h"
#include "compiler/opt/inference.h"

namespace cw::opt {

using Facts = uint8_t;

namespace fact {

// The types, the abstract heap and each call's targets are right, but what a pass has added since
// the last inference has the type "any".
inline constexpr Facts kTypes = 1 << 0;
// Each instruction's `may_run` and `is_raw` are up to date.
inline constexpr Facts kCallGraph = 1 << 1;
// No instruction has been added since the last inference.
inline constexpr Facts kAllTyped = 1 << 2;
// It is settled which calls are direct, and which functions need an entry.
inline constexpr Facts kDirectCalls = 1 << 3;

}  // namespace fact

struct Context {
  ir::Program& program;
  Inference inference = {};  // The latest.
};

struct Pass {
  std::string_view name;
  void (*run)(Context& context);
  Facts needs = 0;
  Facts gives = 0;
  Facts outdates = 0;
};

// One run of a pass.
struct Step {
  const Pass* pass;
  std::string_view reason;  // Why it stands here.
};

std::span<const Step> pipeline();

// The pass's name, with a number from its second run on: "constants", "constants-2". The step must
// be one of the pipeline's own.
std::string name_of(const Step& step);

// For `--dump passes`: a line for each step, which starts with its name.
std::string describe_pipeline();

}  // namespace cw::opt
