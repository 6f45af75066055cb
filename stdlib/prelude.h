// All that a cart's C++ includes. The compiler keeps it precompiled.
#pragma once

// These headers get no debug information, so code inlined from them counts as the cart's own line.
// Otherwise a line that is only such code would leave gdb nowhere to break.
#ifdef __clang__
#pragma clang attribute push(__attribute__((nodebug)), apply_to = hasType(functionType))
#endif

#include "runtime/lua/call.h"
#include "runtime/lua/chunk.h"
#include "runtime/lua/constant_table.h"
#include "runtime/lua/literals.h"
#include "runtime/lua/opaque.h"
#include "runtime/lua/operations.h"
#include "runtime/lua/phrases.h"
#include "runtime/lua/probe.h"
#include "runtime/lua/quick.h"
#include "runtime/lua/range.h"
#include "runtime/lua/safepoint.h"
#include "runtime/lua/stack.h"
#include "runtime/lua/table.h"
#include "runtime/lua/transfer.h"
#include "runtime/machine/bundle.h"
#include "stdlib/first_class.h"
#include "stdlib/globals.h"
#include "stdlib/loops.h"
#include "stdlib/operators.h"
#include "stdlib/plain.h"
#include "stdlib/topics.h"

#ifdef __clang__
#pragma clang attribute pop
#endif

namespace cw::lua {

// Making a span instantiates a host of library templates, which is much of the time that a small
// cart takes to compile. Using each one here leaves that work in the precompiled header.
template <typename... Items>
inline constexpr bool kHasMadeSpans =
    (std::span<Items>(static_cast<Items*>(nullptr), size_t{0}).empty() && ...);

static_assert(kHasMadeSpans<const String* const, Value, Global, const Entry, const Site, const Text,
                            const uint8_t, const machine::Cartridge>);

}  // namespace cw::lua
