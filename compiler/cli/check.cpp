#include "compiler/cli/check.h"

#include <algorithm>
#include <cstdio>

#include "compiler/cart/error.h"
#include "compiler/ir/lower.h"

namespace cw::cli {
namespace {

std::string usage(size_t used, size_t limit, const std::string& unit) {
  std::string text = std::to_string(used) + "/" + std::to_string(limit) + " " + unit;
  if (used > limit) text += " (" + std::to_string(used - limit) + " over)";
  return text;
}

void check_cart(const std::string& path, bool strict) {
  const cart::Cart cart = cart::load(path);
  const syntax::Chunk chunk = parse(cart);
  ir::lower(chunk, cart.source);

  const std::string& name = cart.source.files().front();
  const size_t characters = cart.source.text().size();
  std::printf("%s: %s, %s\n", name.c_str(),
              usage(chunk.token_count, cart::kConsoleTokenLimit, "tokens").c_str(),
              usage(characters, cart::kConsoleCharacterLimit, "characters").c_str());
  std::fflush(stdout);

  const bool fits =
      chunk.token_count <= cart::kConsoleTokenLimit && characters <= cart::kConsoleCharacterLimit;
  if (strict && !fits) throw cart::CartError(name, "the code is over the console's limits");
}

}  // namespace

ExitCode check(const std::vector<std::string>& carts, const CheckOptions& options) {
  ExitCode worst = kSuccess;
  for (const std::string& path : carts) {
    worst = std::max(worst, reporting_errors([&] { check_cart(path, options.strict); }));
  }
  return worst;
}

}  // namespace cw::cli
