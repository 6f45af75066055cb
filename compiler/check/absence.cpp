#include "compiler/check/absence.h"

#include <algorithm>

#include "compiler/ir/builtins.h"

namespace cw::check {
namespace {

// A short name is near others by chance. A slip is seldom repeated, and seldom in the first letter.
// No one tests for a builtin.
bool is_clear_slip(const Absence& absence) {
  constexpr size_t kShortestName = 4;
  constexpr size_t kMostReads = 2;
  if (absence.meant.empty() || ir::find_builtin(absence.meant)) return false;
  if (absence.name.front() != absence.meant.front()) return false;
  return std::max(absence.name.size(), absence.meant.size()) >= kShortestName &&
         absence.uses.reads.size() <= kMostReads;
}

}  // namespace

std::optional<syntax::Position> place_of_mistake(const Absence& absence, const Subject& cart) {
  const Uses& uses = absence.uses;
  if (absence.may_be_computed &&
      (absence.meant.empty() || cart.names.strings.can_spell(absence.name))) {
    return std::nullopt;
  }
  if (uses.first(Use::kTested) != nullptr && !is_clear_slip(absence)) return std::nullopt;
  const auto is_for_other_carts = [&](const Read& read) {
    return cart.is_included(read.position) && !cart.types.may_run(*read.function);
  };
  if (std::ranges::all_of(uses.reads, is_for_other_carts)) return std::nullopt;
  const Read* needed = uses.first(Use::kNeeded);
  return needed != nullptr ? needed->position : uses.reads.front().position;
}

}  // namespace cw::check
