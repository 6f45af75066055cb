#include "compiler/bench/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>

#include "compiler/cart/error.h"

namespace cw::bench {

int run_program(std::vector<std::string> command, Heard heard) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) {
    words.push_back(word.data());
  }
  words.push_back(nullptr);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  const auto silence = [&](int stream) {
    posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
  };
  silence(STDIN_FILENO);
  if (heard == Heard::kNothing) silence(STDERR_FILENO);
  if (heard == Heard::kEverything) {
    posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, STDOUT_FILENO);
  } else {
    silence(STDOUT_FILENO);
  }
  pid_t child = 0;
  const int error = posix_spawn(&child, words.front(), &files, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) {
    throw cart::CallError("cannot start " + command.front() + ": " + std::strerror(error));
  }

  int status = 0;
  waitpid(child, &status, 0);
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  throw cart::CallError("the cart was killed: " + std::string(strsignal(WTERMSIG(status))));
}

}  // namespace cw::bench
