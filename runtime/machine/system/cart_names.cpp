#include "runtime/machine/system/cart_names.h"

#include <algorithm>

#include "runtime/lua/p8scii.h"

namespace cw::machine {
namespace {

char folded_character(char character) {
  if (character >= 'A' && character <= 'Z') return static_cast<char>(character - 'A' + 'a');
  return character == '\\' ? '/' : character;
}

bool has_ending(std::string_view name, std::string_view ending) {
  if (name.size() < ending.size()) return false;
  name.remove_prefix(name.size() - ending.size());
  return std::equal(name.begin(), name.end(), ending.begin(),
                    [](char given, char wanted) { return folded_character(given) == wanted; });
}

std::string_view part_that_matters(std::string_view name, NameMatch match) {
  if (match == NameMatch::kExact) return without_prefix(name);
  name = without_extension(name);
  if (match >= NameMatch::kAnyFolder) name.remove_prefix(name.find_last_of("/\\") + 1);
  return match == NameMatch::kAnyRevision ? without_revision(name) : name;
}

}  // namespace

bool names_cart(std::string_view name, std::string_view path, NameMatch match) {
  if (match == NameMatch::kAnyRevision && !name.starts_with('#')) return false;
  return folded(part_that_matters(name, match)) == folded(part_that_matters(path, match));
}

FoldedName folded(std::string_view name) {
  FoldedName text;
  while (!name.empty()) {
    const lua::DecodedGlyph decoded = lua::decode_glyph(name);
    text.append(folded_character(static_cast<char>(decoded.glyph)));
    name.remove_prefix(decoded.size);
  }
  return text;
}

std::string_view without_prefix(std::string_view name) {
  if (name.starts_with('#') || name.starts_with('/')) name.remove_prefix(1);
  while (name.starts_with("./")) {
    name.remove_prefix(2);
  }
  return name;
}

std::string_view without_extension(std::string_view name) {
  name = without_prefix(name);
  for (const std::string_view extension : {".png", ".rom", ".lua", ".p8"}) {
    if (has_ending(name, extension)) name.remove_suffix(extension.size());
  }
  return name;
}

std::string_view without_revision(std::string_view name) {
  const size_t dash = name.find_last_not_of("0123456789");
  const bool has_one =
      dash != std::string_view::npos && dash + 1 < name.size() && name[dash] == '-';
  return has_one ? first_part(name, dash) : name;
}

}  // namespace cw::machine
