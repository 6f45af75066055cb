// Guesses how often each block runs, from the loops and branches around it and around the calls
// that lead to it. A guess only decides which code may grow and which is kept small, so a bad one
// costs nothing but speed.
#pragma once

#include <cstdint>
#include <vector>

#include "compiler/ir/ir.h"

namespace cw::opt {

struct Heat {
  static constexpr int32_t kEachFrame = 6;

  // Each level is twice as often as the one below. What runs once is at zero.
  int32_t level = 0;
  // The hidden main loop does not count here, since it repeats only once a frame.
  bool is_in_loop = false;
};

// By function, and then by the block's position. It needs the call graph.
std::vector<std::vector<Heat>> guess_heat(const ir::Program& program);

// Whether the hidden main loop has anything to call. If not, nothing is known to run each frame.
bool has_main_loop(const ir::Program& program);

}  // namespace cw::opt
