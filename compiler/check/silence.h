// The lines that a cart's comments ask to have no warnings.
//
// A comment with "check: ignore" in it silences its own line. If that line has no code, it silences
// the next one too, since the console's editor leaves little room beside the code.
#pragma once

#include <cstddef>
#include <cstdint>
#include <set>

#include "compiler/cart/source.h"
#include "compiler/syntax/ast.h"

namespace cw::check {

class Silence {
 public:
  Silence(const cart::Source& source, syntax::LongBrackets long_brackets);

  bool covers(uint32_t offset) const { return lines_.contains(line_start(offset)); }

 private:
  size_t line_start(size_t offset) const;
  void read_comments(size_t start, size_t end);

  const cart::Source& source_;
  std::set<size_t> lines_;  // The offset at which each starts.
};

}  // namespace cw::check
