// What stands above each statement of one function: the Lua that it comes from, and a #line.
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "compiler/emit/cart_code.h"
#include "compiler/emit/printer.h"
#include "compiler/emit/quotes.h"

namespace cw::emit {

class Annotations {
 public:
  Annotations(const ir::Program& program, ir::FunctionId id, const Options& options,
              const Statements& body);

  // What goes above the function.
  std::string heading() const;
  // Call it for each statement in turn. A Lua statement is quoted above the first C++ statement
  // that comes from it.
  Annotation annotate(const Origin& origin);
  // What has not been quoted yet, for the end of the body.
  std::string rest();
  // With its newline, or empty if there are to be none.
  std::string line_directive(ir::SiteId id) const;

 private:
  void quote_those_without_code(size_t limit, std::vector<Comment>& comments);

  const ir::Program& program_;
  const ir::Function& function_;
  const Options& options_;
  const QuotedFunction* quoted_ = nullptr;
  std::set<size_t> with_code_;
  size_t passed_ = 0;  // How many of the function's own quotes have been dealt with.
  std::optional<size_t> last_own_;
  std::optional<size_t> last_;
};

}  // namespace cw::emit
