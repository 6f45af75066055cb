#include "runtime/machine/state.h"

#include <algorithm>
#include <memory>

namespace cw::machine {

constinit State state;

void reset_state() {
  release_all_buffers();
  // An assignment may build its value on the stack first, which a small machine cannot spare.
  std::construct_at(&state);
  std::fill_n(ram, kRamSize, 0);
  reset_registers();
}

}  // namespace cw::machine
