#pragma once

#include <stdexcept>

namespace cw::host {

enum ExitCode : int { kSuccess = 0, kCartAtFault = 1, kCallAtFault = 2 };

// The call or the machine is at fault, and not the cart. Never thrown across the C API.
class Fault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace cw::host
