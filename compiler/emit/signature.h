// How a Lua function looks from outside, in C++.
//
// `body::f` takes and returns values in the types that were proved for them. `entry::f` is the
// lua::Entry that any caller can use, and `checked::f` is `body::f` behind a stack check.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/emit/chunk_data.h"
#include "compiler/emit/document.h"
#include "compiler/emit/expression.h"
#include "compiler/emit/unit.h"
#include "compiler/ir/ir.h"

namespace cw::emit {

// The declarations of any number of functions, gathered by C++ namespace.
struct Prototypes {
  std::string returned;
  std::string frame_bytes;
  std::string body;
  std::string checked;
  std::string entry;
  std::string bouncing_entry;

  std::string text() const;
};

class Signature {
 public:
  Signature(const ChunkData& data, ir::FunctionId id, size_t columns = kColumns);

  // A copy is there only to be inlined: another unit has the function itself.
  void declare(Prototypes& prototypes, const Unit& unit, bool is_copy = false) const;
  bool may_be_inlined() const { return program_.is_optimised && attributes().empty(); }
  // "Fixed body::f(const Frame* caller, Fixed x) {", and the statement that measures the frame.
  std::string body_opening() const;
  // The functions around the body.
  std::string checked_wrapper() const;
  std::string entries() const;
  // Its statement in the chunk's `measure_frames`, if it has one.
  std::optional<Document> measurement() const;

  // A direct call. `values` are in the parameters' representations, followed by any `...` as Args.
  Expression call(Expression frame, Expression closure, Expressions values) const;
  Representation parameter(size_t index) const;
  std::string result_type() const;
  // Result `index` of a function that returns a fixed number, given what it returned.
  Expression result(Expression returned, size_t index) const;
  // All of them as lua::Results. Unless there is just one, `returned` is a variable.
  Expression as_results(const Expression& returned) const;

 private:
  std::string attributes() const;
  std::vector<std::string> parameter_names() const;
  Document parameter_list() const;
  std::string result_struct() const;
  std::string line(const Document& statement) const { return statement.lines(2, columns_); }
  std::string opening(const Document& declarator) const;
  std::string stack_check(const Document& retry) const;
  std::string stack_bytes() const;
  std::string entry_definition(const std::string& name) const;
  std::string direct_name() const {
    return (has_checked_wrapper() ? "checked::" : "body::") + name_;
  }
  bool has_checked_wrapper() const {
    return function_.checks_stack && function_.is_called_directly;
  }

  const ir::Program& program_;
  const ir::Function& function_;
  std::string name_;
  bool is_long_;
  size_t columns_;
};

}  // namespace cw::emit
