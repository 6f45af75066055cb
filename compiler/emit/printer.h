// Statements and expressions as C++ text. This is the last stage: nothing reads what it writes.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "compiler/emit/document.h"
#include "compiler/emit/statement.h"

namespace cw::emit {

// What goes above a statement.
struct Annotation {
  std::vector<std::string> comments = {};  // Each a whole line, with its "//".
  std::string line_directive = {};         // With its newline, or empty to keep the last one.
};

// It is called for each statement, in the order of the text.
using Annotator = std::function<Annotation(const Origin& origin)>;

Document print(const Expression& expression, const Variables& variables = {});

// Indented, for the inside of a function's braces.
std::string print(const Statements& body, const Variables& variables, const Annotator& annotate,
                  size_t columns);

}  // namespace cw::emit
