#include "runtime/lua/state.h"

namespace cw::lua {

constinit State state{};

}  // namespace cw::lua
