// Builtins as Lua values: an Entry for each, made from its declaration.
#pragma once

#include <cstdint>

#include "runtime/lua/call.h"

namespace cw::lib::first_class {

// The one function value that stands for a builtin.
lua::Value value_of(lua::Entry entry);

#define CW_BUILTIN(name, function, effects, cycles, ...)                                  \
  lua::Results name##_entry(const lua::Frame* caller, lua::Closure* self, uint32_t count, \
                            lua::Value a, lua::Value b, lua::Value c);
#include "stdlib/builtins.def"

}  // namespace cw::lib::first_class
