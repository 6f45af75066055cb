// Copies of the whole console, taken between ticks.
//
// The cart's state includes native stacks, which are full of addresses. So a snapshot is put back
// at the addresses that it came from, and is good only in the process that took it.
#pragma once

#include <cstddef>
#include <span>

#include "runtime/host/scheduler.h"

namespace cw::host {

size_t snapshot_size(Scheduler& scheduler);

// Each changes nothing if it returns false. The buffer may be larger than the snapshot.
bool save_snapshot(Scheduler& scheduler, std::span<std::byte> to);
bool restore_snapshot(Scheduler& scheduler, std::span<const std::byte> from);

}  // namespace cw::host
