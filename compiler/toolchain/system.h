// What the tool needs of the operating system and standard C++ does not offer. Text and paths are
// UTF-8 everywhere, and no program is started through a shell.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cw::toolchain {

using Path = std::filesystem::path;
using Arguments = std::vector<std::string>;
using Variables = std::map<std::string, std::string>;

// Call it before anything is read or printed.
void prepare_process();

Path own_program();
// Where this user's caches go, if the environment says.
std::optional<Path> cache_home();
// Makes a folder that no one else uses or can read. Its path is `prefix` and some more characters.
Path make_private_folder(const Path& prefix, std::error_code& error);

struct TerminalSize {
  size_t columns;
  size_t rows;
};

// Nothing if the stream goes elsewhere than to a terminal that can move its cursor.
std::optional<TerminalSize> terminal_of(std::FILE* stream);

// Every stage recurses as deeply as a cart's code nests.
inline constexpr size_t kLargeStackSize = size_t{512} << 20;

// Calls `work` on `count` threads with such stacks, and waits for them. It must not throw.
void run_on_large_stacks(size_t count, const std::function<void()>& work);

// The program at that path or, for a bare name, on the PATH.
std::optional<Path> find_program(const std::string& name);

enum class Sink : uint8_t { kNowhere, kOurErrors, kLog };

struct Launch {
  Arguments command;  // It begins with the program's path.
  Sink output = Sink::kOurErrors;
  Sink errors = Sink::kOurErrors;
  Path log = {};
  Variables variables = {};  // Added to its environment.
};

// Runs it with no input, and returns its exit code. Throws cart::CallError if it cannot start, or
// is killed.
int run_program(const Launch& launch);

// Has `program` take this process's place. `words` begins with the name that it is to go by.
[[noreturn]] void become(const Path& program, const Arguments& words);

}  // namespace cw::toolchain
