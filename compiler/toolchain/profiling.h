// Programs for `cartwright bench`: building them, and finding the source of an address.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/toolchain/target.h"

namespace cw::toolchain {

struct SourceLine {
  std::string function;  // Empty if it is not known, as `file` is.
  std::string file;      // As a #line directive gave it.
  uint32_t line = 0;
};

struct ProfiledProgram {
  std::string bytes;
  std::string remarks;  // From the loop vectoriser, in LLVM's YAML.
};

// As build_desktop(), with the profiler in place of the player. Only a job with debug
// information gets remarks.
ProfiledProgram build_profiled(const Job& job);

// Where each loop that was vectorised begins.
std::vector<SourceLine> vectorised_loops(std::string_view remarks);

class Symboliser {
 public:
  explicit Symboliser(const std::string& program_path);
  ~Symboliser();

  // The function that holds the address comes last, after those that were inlined into it.
  std::vector<SourceLine> lines_at(uint64_t address);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cw::toolchain
