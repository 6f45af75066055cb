// What a place would save if the globals that it uses were locals of its function.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/bench/outline.h"

namespace cw::bench {

struct GlobalUses {
  std::vector<std::string> names;  // With repeats. Functions that are only called are left out.
  int64_t cycles_saved = 0;        // Each time it runs.
  bool is_exact = true;            // Or else more is saved where a run takes some branches.
};

// The range of a `for` is left out, since it is not part of a pass.
GlobalUses find_global_uses(const syntax::Chunk& chunk, const Outline::Place& place);

}  // namespace cw::bench
