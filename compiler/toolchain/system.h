// What the tool needs of the operating system and standard C++ does not offer.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cw::toolchain {

using Path = std::filesystem::path;
using Arguments = std::vector<std::string>;
using Variables = std::map<std::string, std::string>;

bool errors_go_to_terminal();

// The program of that name on the PATH.
std::optional<Path> find_program(std::string_view name);

// Starts the program whose path is the first word, with no shell and no input, and waits for it.
// `variables` are added to its environment, and all that it prints goes to the file `log`. Returns
// whether it succeeded, and throws cart::CallError if it could not start.
bool run_program(const Arguments& command, const Variables& variables, const Path& log);

}  // namespace cw::toolchain
