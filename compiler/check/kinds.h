// The kinds of warning. Each has a file of its own, which opens by saying what it lets pass.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "compiler/cart/source.h"
#include "compiler/check/names.h"
#include "compiler/check/types.h"
#include "compiler/check/warnings.h"
#include "compiler/syntax/ast.h"

namespace cw::check {

// All that is known of the cart.
struct Subject {
  const syntax::Chunk& chunk;
  const cart::Source& source;
  const std::set<std::string>& missing_carts;
  Names names;
  Types types;

  bool is_included(syntax::Position position) const {
    return !position.hidden && source.locate(position.offset).file_index != 0;
  }
};

using Warnings = std::vector<Warning>;

Warnings find_unset_globals(const Subject& cart);
Warnings find_missing_fields(const Subject& cart);
Warnings find_failures(const Subject& cart);
Warnings find_unused(const Subject& cart);
Warnings find_unreachable_code(const Subject& cart);
Warnings find_overflows(const Subject& cart);
Warnings find_missing_carts(const Subject& cart);

}  // namespace cw::check
