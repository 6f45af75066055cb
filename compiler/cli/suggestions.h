// What to tell someone whose command line has no command in it.
#pragma once

#include <span>
#include <string>

namespace cw::cli {

// `word` is what stands where one of `commands` should.
std::string suggest_command(const std::string& word, std::span<const std::string> commands);

}  // namespace cw::cli
