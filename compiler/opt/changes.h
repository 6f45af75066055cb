// Counts what each pass changes, and in what sort of place, by comparing the printed IR before and
// after. The differential tester uses this to see that its programs reach every pass.
#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/ir/ir.h"

namespace cw::opt {

class ChangeCounter {
 public:
  explicit ChangeCounter(const ir::Program& program);

  // Counts what has changed since the last call.
  void note(const std::string& pass);

  // A heading, and a line for each pass: its name, the lines of IR that it added or removed, and
  // how many of those lie in branches, in loops and in closures.
  const std::string& table() const { return table_; }

 private:
  struct Place {
    bool is_in_branch = false;
    bool is_in_loop = false;
    bool is_in_closure = false;
  };

  using Lines = std::unordered_multimap<std::string, Place>;

  Lines lines_of(const ir::Function& function) const;

  const ir::Program& program_;
  std::vector<Lines> functions_;
  std::string table_ = "pass\tchanges\tbranches\tloops\tclosures\n";
};

}  // namespace cw::opt
