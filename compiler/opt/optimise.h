// The optimiser: all that -O2 adds to -O0. passes.h has the passes and their order.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "compiler/ir/ir.h"

namespace cw::opt {

struct Options {
  bool verify = false;  // Runs the verifier before the first pass, and after each.
  std::function<void(const std::string& pass)> after_pass = {};
};

// If inference gives up, this stops there and returns the reason. The program is still correct, but
// slower.
std::optional<std::string> optimise(ir::Program& program, const Options& options = {});

}  // namespace cw::opt
