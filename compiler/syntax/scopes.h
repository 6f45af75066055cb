// Name resolution, done as the parser goes: which declaration each name means, and what each
// function captures.
#pragma once

#include <cstddef>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compiler/syntax/ast.h"

namespace cw::syntax {

class Scopes {
 public:
  // Enters the chunk's main function, with _ENV and the console's local builtins in scope.
  explicit Scopes(Chunk& chunk);

  // Each also opens or closes a scope, for the parameters.
  void enter_function(Function& function);
  void leave_function();
  Function& function() const { return *functions_.back().function; }

  void open();
  void close();

  // A new variable is not in scope until it is activated: `local x=x` reads an outer x.
  Variable* create(std::string_view name, Position position);
  void activate(Variable* variable);
  Variable* declare(std::string_view name, Position position);

  // A LocalName or a FreeName.
  Expression resolve(std::string_view name, Position position);

 private:
  struct OpenFunction {
    Function* function;
    std::unordered_set<const Variable*> captures;
  };

  Variable* use(std::string_view name);

  std::vector<OpenFunction> functions_;
  std::vector<Variable*> active_;
  std::vector<size_t> scope_starts_;  // Into active_.
  // For each name, its active variables, the innermost last.
  std::unordered_map<std::string_view, std::vector<Variable*>> by_name_;
};

}  // namespace cw::syntax
