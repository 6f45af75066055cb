#include "stdlib/globals.h"

#include "stdlib/first_class.h"

namespace cw::lib {
namespace {

struct NamedEntry {
  std::string_view name;
  lua::Entry entry;
};

constexpr NamedEntry kBuiltins[] = {
#define CW_BUILTIN(name, function, effects, cycles, ...) {#name, first_class::name##_entry},
#include "stdlib/builtins.def"
};

}  // namespace

Table* make_environment(std::span<Value> slots) {
  Table* globals = Table::make_environment(slots);
  for (const NamedEntry& builtin : kBuiltins) {
    globals->set(Value(String::from(builtin.name)), first_class::value_of(builtin.entry));
  }
  uint8_t glyph = kFirstGlyphGlobal;
  for (const uint32_t bits : kGlyphGlobalBits) {
    globals->set(Value(String::from_byte(glyph++)), Fixed::from_raw(bits));
  }
  globals->set(Value(String::from(kPauseMenuGlobal)), Table::make());
  return globals;
}

}  // namespace cw::lib
