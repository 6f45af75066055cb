// Why a line is slow, in the cart's terms. Each remark rests on a count or on a fact of the IR.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/bench/costs.h"

namespace cw::bench {

struct Remark {
  std::string_view kind;  // For programs, and never changed.
  std::string text;

  friend bool operator==(const Remark&, const Remark&) = default;
};

using Advice = std::vector<std::vector<Remark>>;  // By line.

// What costs cycles on the console: repeated work, globals and allocation.
void advise_on_cycles(const Outline& outline, const Costs& costs, Advice& advice);

// What the optimiser could not settle, and so costs native time: calls and table layouts.
void advise_on_native_code(const Outline& outline, const ir::Program& optimised, Advice& advice);

}  // namespace cw::bench
