#include "stdlib/builtin.h"

namespace cw::lib {

Fixed non_number_argument(Value value) {
  const Value number = lua::coerce_to_number(value);
  return number.is_nil() ? Fixed() : number.number();
}

}  // namespace cw::lib
