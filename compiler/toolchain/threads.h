#pragma once

#include <cstddef>
#include <functional>

namespace cw::toolchain {

// Calls `work` with each index below `count`, on every core. If a call throws, so does this.
void on_every_core(size_t count, const std::function<void(size_t index)>& work);

}  // namespace cw::toolchain
