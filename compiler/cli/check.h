// The `check` command: everything that can be said of a cart without building it.
#pragma once

#include <string>
#include <vector>

#include "compiler/cli/commands.h"

namespace cw::cli {

struct CheckOptions {
  bool strict = false;
  bool warnings_as_errors = false;
};

// Goes on after a faulty cart, and returns the gravest outcome.
ExitCode check(const std::vector<std::string>& carts, const CheckOptions& options);

}  // namespace cw::cli
