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
  // `calls_lua` says that the loop ran other functions, which may assign what they can see.
  Invariants(const Outline::Loop& loop, bool calls_lua);

  // As "sin(e)" or "sqrt(...)".
  std::vector<std::string> calls_at(const Outline::Place& place) const;

 private:
  class Changes;
  class Calls;

  bool holds(const syntax::Expression& expression) const;

  uint32_t start_;  // The loop's offset. Variables declared after it are new on each pass.
  bool others_may_assign_;
  std::set<std::string> assigned_names_;  // Of globals, locals and fields alike.
};

}  // namespace cw::bench
