// Turns the lines of a text cart's code into a Source: converts them to P8SCII, and replaces each
// `#include` by the file, cart or tab that it names.
#pragma once

#include <string>

#include "compiler/cart/source.h"
#include "compiler/cart/text.h"

namespace cw::cart {

// `path` is the file that the lines came from. Throws CartError.
Source expand_includes(const TextLines& code, const std::string& path);

}  // namespace cw::cart
