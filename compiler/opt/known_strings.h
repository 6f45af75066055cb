// The strings that inference knows a value to be among, such as the "x" and "y" of a loop over two
// axes. They let it follow `o[axis]` as it does `o.x`, and see what `split` makes of a constant.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "compiler/ir/type.h"
#include "compiler/opt/value_list.h"

namespace cw::opt {

class KnownStrings {
 public:
  explicit KnownStrings(ir::ObjectSets& sets) : sets_(sets) {}

  ir::Type type_of(std::string_view text);
  // Empty if the value may be any string, or is none.
  std::vector<std::string_view> texts(ir::Type type) const;

  // By Object::index.
  const std::deque<std::string>& all() const { return texts_; }

  // The items of the list that `split` returns for these arguments.
  ValueList split(const ValueList& arguments);

 private:
  const ValueList& fields_of(std::string_view text, char separator, bool converts);

  ir::ObjectSets& sets_;
  std::deque<std::string> texts_;
  std::unordered_map<std::string_view, ir::Type> types_;
  std::map<std::tuple<const char*, char, bool>, ValueList> splits_;  // By a text in `texts_`.
};

}  // namespace cw::opt
