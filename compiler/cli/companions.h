// Finds the carts of a multi-cart game.
//
// A cart that can call load(), or reload() with a file name, brings in each cart in or below the
// first cart's folder that one of its string literals names. Names are matched as the console's
// users write them: in any case, with or without the extension, as a "#bbs_id-7", as one item of a
// packed list such as "load;title", or as the stem of a numbered series such as "level_1.p8".
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "compiler/cart/cart.h"
#include "compiler/syntax/ast.h"

namespace cw::cli {

struct Member {
  std::string name;  // The path from the first cart's folder.
  cart::Cart cart;
  std::optional<syntax::Chunk> chunk;  // None for a cart that is only ever read as data.
};

struct Game {
  std::deque<Member> members;
  // Names that stand in a call of load() or reload(), and that no member answers to.
  std::set<std::string> missing;
};

enum class Search : uint8_t { kOn, kOff };

// The cart at `path`, those in `named`, and all that they bring in. A fault in a cart that was
// only brought in leaves it out, with a warning if it was clearly meant: the game may never ask for
// it.
Game gather_carts(const std::string& path, const std::vector<std::string>& named, Search search);

// A line for the carts beside the first and one for those missing, where there are any.
std::string list_companions(const Game& game);

// "game" for "game.p8.png".
std::string without_cart_extension(const std::string& name);

}  // namespace cw::cli
