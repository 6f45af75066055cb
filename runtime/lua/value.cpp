#include "runtime/lua/value.h"

#include "runtime/lua/numerals.h"
#include "runtime/lua/string.h"

namespace cw::lua {

Name type_of(Value value) {
  switch (value.tag()) {
    case Tag::kFalse:
    case Tag::kTrue:
      return Name::kBoolean;
    case Tag::kNumber:
      return Name::kNumber;
    case Tag::kString:
      return Name::kString;
    case Tag::kFunction:
      return Name::kFunction;
    case Tag::kCoroutine:
      return Name::kThread;
    case Tag::kTable:
      return Name::kTable;
    case Tag::kNil:
    case Tag::kBox:
      break;
  }
  return Name::kNil;
}

Value coerce_to_number(Value value) {
  if (value.is_number()) return value;
  if (!value.is_string()) return nil;
  const std::optional<Fixed> number = parse_number(value.string()->text());
  return number ? Value(*number) : nil;
}

}  // namespace cw::lua
