// Places outside tables that hold a value. Each sort has its own type so that, under strict
// aliasing, a store into a table or into another sort cannot change it.
#pragma once

#include <cstdint>

#include "runtime/lua/value.h"

namespace cw::lua {

enum class VariableSort : uint8_t { kGlobal, kBox, kCapture };

template <VariableSort>
class Variable {
 public:
  Value get() const { return Value::from_bits(static_cast<uint64_t>(bits_)); }
  void set(Value value) { bits_ = static_cast<Bits>(value.bits()); }

 private:
  enum class Bits : uint64_t {};
  Bits bits_{};
};

// A global, or a top-level local that functions share.
struct Global : Variable<VariableSort::kGlobal> {};

// A local that is both captured and reassigned. Any other captured one is copied.
struct Box : Variable<VariableSort::kBox> {};

// A closure's copy of a local, or of its box.
struct Capture : Variable<VariableSort::kCapture> {};

}  // namespace cw::lua
