// What an author types, checked or made fit for the places where it goes.
#pragma once

#include <string>
#include <string_view>

#include "compiler/toolchain/target.h"

namespace cw::package {

// Throws cart::CallError unless it is one line of text that is not blank or very long.
void check_title(std::string_view title);

// "1", "1.2" or "1.2.3", with or without a "v". Throws cart::CallError.
toolchain::Version parse_version(std::string_view text);

// As much of the text as every system takes for a file's name. A game's saves are in a folder with
// such a name, so the result for a text must never change.
std::string portable_file_name(std::string_view text);

}  // namespace cw::package
