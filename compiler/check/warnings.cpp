#include "compiler/check/warnings.h"

#include <algorithm>
#include <iterator>

#include "compiler/check/kinds.h"
#include "compiler/check/silence.h"

namespace cw::check {

Findings find_warnings(const syntax::Chunk& chunk, const cart::Source& source,
                       const std::set<std::string>& missing_carts) {
  const Subject cart = {chunk, source, missing_carts, survey_names(chunk), Types(chunk, source)};
  Warnings warnings;
  for (const auto find : {find_unset_globals, find_missing_fields, find_failures, find_unused,
                          find_unreachable_code, find_overflows, find_missing_carts}) {
    std::ranges::move(find(cart), std::back_inserter(warnings));
  }

  const Silence silence(source, chunk.long_brackets);
  std::erase_if(warnings, [&](const Warning& warning) { return silence.covers(warning.offset); });
  std::ranges::sort(warnings);
  return {std::move(warnings), cart.types.why_unknown()};
}

}  // namespace cw::check
