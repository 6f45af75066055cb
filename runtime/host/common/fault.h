#pragma once

#include <stdexcept>

namespace cw::host {

// Of the tool, and of every program that it builds. docs/cli.md says when each is given.
enum ExitCode : int { kSuccess = 0, kCartFault = 1, kCallFault = 2 };

// The call or the machine is at fault, and not the cart. Never thrown across the C API.
class Fault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace cw::host
