// Interrupts the program at intervals and notes where it is. There is one to a process.
//
// The cart's own code has no unwind tables and the runtime has, so a walk up the stack passes
// through a builtin and ends at the line that called it.
#pragma once

#include <cstdint>
#include <span>

#include "runtime/host/profiler/records.h"

namespace cw::profiler {

// Throws host::Fault.
void start_sampling(int64_t interval_ns);

// The samples from now on belong to that picture. With 0, none are kept.
void keep_samples_for(int64_t picture);

std::span<const SampleRecord> samples();

}  // namespace cw::profiler
