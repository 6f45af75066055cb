#ifndef _WIN32

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <sstream>

#include "compiler/cart/error.h"
#include "compiler/toolchain/system.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS has no header for it.

namespace cw::toolchain {
namespace {

// As `exec` takes them. The words must outlive the list.
std::vector<char*> pointers_to(Arguments& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) {
    pointers.push_back(word.data());
  }
  pointers.push_back(nullptr);
  return pointers;
}

Arguments environment_with(const Variables& variables) {
  Arguments settings;
  for (char** setting = environ; *setting != nullptr; ++setting) {
    const std::string name(*setting, std::strcspn(*setting, "="));
    if (!variables.contains(name)) settings.emplace_back(*setting);
  }
  for (const auto& [name, value] : variables) {
    settings.push_back(std::string(name).append("=").append(value));
  }
  return settings;
}

}  // namespace

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }

std::optional<Path> find_program(std::string_view name) {
  const char* const setting = std::getenv("PATH");
  std::istringstream folders(setting == nullptr ? "" : setting);
  for (std::string folder; std::getline(folders, folder, ':');) {
    const Path program = Path(folder) / name;
    std::error_code ignored;
    if (is_regular_file(program, ignored) && access(program.c_str(), X_OK) == 0) return program;
  }
  return std::nullopt;
}

bool run_program(const Arguments& command, const Variables& variables, const Path& log) {
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, log.c_str(),
                                   O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR);
  posix_spawn_file_actions_adddup2(&streams, STDOUT_FILENO, STDERR_FILENO);

  Arguments words = command;
  Arguments environment = environment_with(variables);
  pid_t child = 0;
  const int error = posix_spawn(&child, command.front().c_str(), &streams, nullptr,
                                pointers_to(words).data(), pointers_to(environment).data());
  posix_spawn_file_actions_destroy(&streams);
  if (error != 0) {
    throw cart::CallError("cannot start " + command.front() + ": " + std::strerror(error));
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) return false;
  }
  return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

}  // namespace cw::toolchain

#endif
