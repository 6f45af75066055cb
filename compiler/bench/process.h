// Runs a program to its end, with no input.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace cw::bench {

// What is let through to our standard error.
enum class Heard : uint8_t { kEverything, kErrors, kNothing };

// `command` begins with the program's path. Returns the exit code, and throws cart::CallError if
// the program does not start or is killed.
int run_program(std::vector<std::string> command, Heard heard);

}  // namespace cw::bench
