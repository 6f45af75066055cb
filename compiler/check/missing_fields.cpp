// A field that is read, and that no table is ever given. absence.h says which of those pass.

#include "compiler/check/absence.h"
#include "compiler/check/kinds.h"
#include "compiler/check/spelling.h"

namespace cw::check {
namespace {

Dictionary known_fields(const Names& names) {
  Dictionary dictionary;
  for (const Names::Table* table : {&names.fields, &names.members, &names.globals}) {
    for (const auto& [name, uses] : *table) {
      const bool may_be_made = table == &names.fields && names.strings.can_spell(name);
      if (names.sets_field(name) || may_be_made) dictionary.add(name, uses.count());
    }
  }
  return dictionary;
}

}  // namespace

Warnings find_missing_fields(const Subject& cart) {
  const Dictionary dictionary = known_fields(cart.names);
  Warnings warnings;
  for (const auto& [name, uses] : cart.names.fields) {
    if (cart.names.sets_field(name)) continue;
    const Absence absence = {.name = name,
                             .uses = uses,
                             .may_be_computed = !cart.types.is_always_nil(name),
                             .meant = dictionary.nearest(name)};
    if (const auto place = place_of_mistake(absence, cart)) {
      warnings.push_back(
          {place->offset, "no table has a field " + in_quotes(name) + did_you_mean(absence.meant)});
    }
  }
  return warnings;
}

}  // namespace cw::check
