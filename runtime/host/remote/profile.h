// Plays the firmware for `cartwright bench`.
#pragma once

#include <string>

#include "runtime/host/common/options.h"

namespace cw::host {

// Answers the request in `folder` with the device's records, and returns the exit code. Throws
// Fault.
int profile_firmware(const std::string& folder, const PlayerOptions& options);

}  // namespace cw::host
