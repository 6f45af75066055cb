// Finds the calls of pure builtins, such as sin(), whose arguments no pass of a loop changes.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "compiler/bench/outline.h"

namespace cw::bench {

class Invariants {
 public:
  // `callees` are the functions that ran inside the loop.
  Invariants(const Outline& outline, uint32_t loop, const std::set<uint32_t>& callees);

  // As "sin(e)" or "sqrt(...)".
  std::vector<std::string> calls_at(const Outline::Place& place) const;

 private:
  class Changes;
  class Calls;

  bool holds(const syntax::Expression& expression) const;

  uint32_t start_;  // The loop's offset. Variables declared after it are new on each pass.
  bool globals_are_a_table_;
  bool yields_ = false;                   // So any other code may run between passes.
  std::set<std::string> assigned_names_;  // Of globals, locals and fields alike.
};

}  // namespace cw::bench
