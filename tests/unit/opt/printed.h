// Looks for text in the optimised IR of a program's function `f`. In the programs, `btn(0)` and
// `@0` are values that only a run can know.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "compiler/ir/print.h"
#include "compiler/opt/optimise.h"
#include "tests/unit/ir/lowered.h"

namespace cw::opt {

inline testing::AssertionResult check(std::string_view code, std::string_view text,
                                      bool is_wanted) {
  ir::Program program = ir::lowered(code);
  optimise(program, {.verify = true});
  const ir::Function& function = ir::function_named(program, "f");
  const std::string printed = ir::print(program, function);
  if (!function.is_reached) return testing::AssertionFailure() << "f never runs";
  if ((printed.find(text) != std::string::npos) == is_wanted) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "\n" << printed;
}

inline testing::AssertionResult shows(std::string_view code, std::string_view text) {
  return check(code, text, true);
}

// The pass acts on `code`, and no longer does once `spoiler` comes before it.
inline testing::AssertionResult shows_unless(const std::string& spoiler, const std::string& code,
                                             std::string_view text) {
  testing::AssertionResult acts = shows(code, text);
  return acts ? check(spoiler + " " + code, text, false) << "after the spoiler" : acts;
}

inline std::string repeated(std::string_view text, int times) {
  std::string all;
  while (times-- > 0) {
    all += text;
  }
  return all;
}

// The types that `expression` may have once `statements` have run.
inline std::string type_of(const std::string& expression, const std::string& statements = "") {
  ir::Program program =
      ir::lowered("function f(x) printh(x) end " + statements + " f((" + expression + "))");
  optimise(program, {.verify = true});
  const std::string printed = ir::print(program, ir::function_named(program, "f"));
  const size_t start = printed.find(':') + 1;
  return printed.substr(start, printed.find(')') - start);
}

}  // namespace cw::opt
