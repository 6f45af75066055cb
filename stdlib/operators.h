// The operators `@`, `%` and `$` in full. They are here because only they, of the operators, read
// RAM.
#pragma once

#include "stdlib/builtin.h"

namespace cw::lib {

Value peek_operator(lua::Name event, Value address, lua::Frame frame);

}  // namespace cw::lib
