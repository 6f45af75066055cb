// The warnings of `cartwright check`: what is legal in a cart, but is very likely a mistake.
//
// A false alarm costs more than a miss, so each kind keeps quiet about what carts do on purpose.
// Nothing here changes how a cart is compiled. kinds.h lists the kinds.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "compiler/cart/source.h"
#include "compiler/syntax/ast.h"

namespace cw::check {

struct Warning {
  uint32_t offset;      // Into the cart's source.
  std::string message;  // In UTF-8.

  friend auto operator<=>(const Warning&, const Warning&) = default;
};

struct Findings {
  std::vector<Warning> warnings;  // In source order, without those that comments silence.
  std::string why_no_types;       // If inference gave up. The warnings that need it are missing.
};

// `chunk` ends with the main loop. `missing_carts` are the names, in UTF-8, that no cart of the
// game answers to.
Findings find_warnings(const syntax::Chunk& chunk, const cart::Source& source,
                       const std::set<std::string>& missing_carts);

}  // namespace cw::check
