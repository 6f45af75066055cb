// Keeps the items whose function or "file:line" matches a pattern, and the stacks through such
// functions.
#pragma once

#include <string>

#include "compiler/bench/profile.h"

namespace cw::bench {

class Filter {
 public:
  // Throws cart::CallError for a bad pattern. An empty one keeps everything.
  explicit Filter(std::string pattern);

  void narrow(Profile& profile) const;

 private:
  std::string pattern_;
};

}  // namespace cw::bench
