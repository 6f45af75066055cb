// Finds what a sampled address in an optimised build belongs to.
//
// That is the innermost line of the cart there, inlined or not. A line's places are told apart only
// by their function, so an address may have several.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/bench/costs.h"
#include "compiler/toolchain/profiling.h"

namespace cw::bench {

struct Owner {
  std::vector<uint32_t> places;  // Empty outside the cart's code.
  bool is_collector = false;
  std::string symbol = {};  // Of the C++ function, outside the cart's code.
};

class Locator {
 public:
  // Only the places that have cycles in `costs` are found.
  Locator(const Outline& outline, const Costs& costs, const std::string& program_path);

  const Owner& owner_of(uint64_t address);

 private:
  using Places = std::vector<uint32_t>;

  ir::FunctionId function_of(uint32_t place) const;
  Owner look_up(uint64_t address);
  Places places_at(const toolchain::SourceLine& frame);

  const Outline& outline_;
  toolchain::Symboliser symboliser_;
  std::unordered_map<uint32_t, Places> by_line_;
  std::map<std::pair<std::string, ir::FunctionId>, Places> by_function_;
  std::unordered_map<uint64_t, Owner> owners_;
};

}  // namespace cw::bench
