// What a stretch of code may write, including through the functions that it calls. It is finer than
// ir::Effects: it tells variables, fields and tables apart.
#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "compiler/ir/ir.h"

namespace cw::opt {

struct Writes {
  bool anything = false;
  std::set<uint32_t> globals = {};
  std::set<uint32_t> boxes = {};
  std::set<ir::Name> fields = {};  // In any table.
  bool metatables = false;
  bool computed_strings = false;  // Some of `tables` may be written under a string.
  ir::ObjectSets::Id tables = ir::ObjectSets::kEmpty;  // Written under a key that is no name.
};

class WriteFinder {
 public:
  // It needs types and the call graph.
  explicit WriteFinder(ir::Program& program);

  void add(Writes& writes, const ir::Instruction& instruction) const;
  // Whether a read of a variable or a table could give another result after these writes. Weak
  // tables, which the collector writes, are the caller's concern.
  bool may_change(const Writes& writes, const ir::Instruction& read) const;
  // Whether it reads a variable that these writes leave alone, and would be safe to run before the
  // tests that lead to it.
  bool reads_steady_variable(const Writes& writes, const ir::Function& function,
                             const ir::Instruction& read) const;

 private:
  void add(Writes& writes, const Writes& more) const;
  void add_builtin(Writes& writes, const ir::Builtin& builtin, const ir::Instruction& call) const;
  void add_entries(Writes& writes, ir::Type tables, bool under_strings) const;

  ir::ObjectSets& sets_;
  std::vector<Writes> by_function_;
};

}  // namespace cw::opt
