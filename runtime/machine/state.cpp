#include "runtime/machine/state.h"

#include <algorithm>
#include <memory>

namespace cw::machine {

constinit State state;

void reset_state() {
  release_all_buffers();
  // `state = {}` may build a temporary on the stack, which a small machine has no room for.
  std::construct_at(&state);
  std::fill_n(ram, kRamSize, 0);
  reset_registers();
}

}  // namespace cw::machine
