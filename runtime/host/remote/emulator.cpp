#include "runtime/host/remote/emulator.h"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "runtime/host/common/fault.h"
#include "runtime/host/files/file_system.h"

namespace cw::host {

Emulator::Emulator(char* const* command) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
    throw Fault("cannot start " + describe_failure(command[0]));
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  // In a session of its own it misses Ctrl+C, and so is still there to write its saves.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  const int error = posix_spawnp(&process_, command[0], &actions, &attributes, command, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (error != 0) {
    close(ends[0]);
    errno = error;
    throw Fault("cannot start " + describe_failure(command[0]));
  }
  stream_ = fdopen(ends[0], "r");
}

Emulator::~Emulator() {
  kill(process_, SIGKILL);
  waitpid(process_, nullptr, 0);
  std::fclose(stream_);
}

void Emulator::send(const void* bytes, size_t size) const {
  for (const char* next = static_cast<const char*>(bytes); size > 0;) {
    const ssize_t sent = ::send(fileno(stream_), next, size, MSG_NOSIGNAL);
    if (sent < 0 && errno == EINTR) continue;
    if (sent < 0) throw Fault("the emulator has stopped");
    next += sent;
    size -= sent;
  }
}

bool Emulator::receive(void* bytes, size_t size) {
  for (char* next = static_cast<char*>(bytes); size > 0;) {
    const size_t received = std::fread(next, 1, size, stream_);
    next += received;
    size -= received;
    if (size > 0 && (std::feof(stream_) != 0 || errno != EINTR)) return false;
    std::clearerr(stream_);
  }
  return true;
}

}  // namespace cw::host
