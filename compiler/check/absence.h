// Whether a name that the cart reads, and never sets by that name, is a mistake. Globals and fields
// are judged alike.
//
// A name that is tested, as in `if debug` or `options.scale or 1`, is expected to be missing. One
// that a computed key may supply may not be missing at all. Each of those is a mistake only if it
// looks like a slip for another name. An included file may serve other carts, so what it reads in
// functions that this cart never calls passes too.
#pragma once

#include <optional>
#include <string_view>

#include "compiler/check/kinds.h"

namespace cw::check {

struct Absence {
  std::string_view name;
  const Uses& uses;
  bool may_be_computed;
  std::string_view meant;  // The likeliest spelling, if any is near.
};

// The read at which to report it: once is enough for a name.
std::optional<syntax::Position> place_of_mistake(const Absence& absence, const Subject& cart);

}  // namespace cw::check
