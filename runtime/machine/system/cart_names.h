// Which file a cart means by a name that it gives to `load`, `reload` or `cstore`.
//
// The compiler finds carts on disk by the same rules. Either name may be P8SCII or UTF-8.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "runtime/machine/short_text.h"

namespace cw::machine {

// How the two names may differ. Case never matters, and each level also allows what those before it
// do.
enum class NameMatch : uint8_t {
  kExact,
  kAnyExtension,
  kAnyFolder,
  kAnyRevision,  // Only for a BBS id: "#id-7" is the seventh upload of "#id".
};

inline constexpr std::array kNameMatches = {NameMatch::kExact, NameMatch::kAnyExtension,
                                            NameMatch::kAnyFolder, NameMatch::kAnyRevision};

bool names_cart(std::string_view name, std::string_view path, NameMatch match);

// P8SCII in lower case, with forward slashes.
using FoldedName = ShortText<255>;
FoldedName folded(std::string_view name);

// Without the "#", "/" or "./" that it may start with.
std::string_view without_prefix(std::string_view name);
// The same, and without a cart's extension.
std::string_view without_extension(std::string_view name);
// Without the "-7" that it may end in.
std::string_view without_revision(std::string_view name);

}  // namespace cw::machine
