#ifndef _WIN32

#include <fcntl.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <sstream>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include "compiler/cart/error.h"
#include "compiler/toolchain/system.h"
#include "runtime/host/files/file_system.h"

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

bool is_program(const Path& file) {
  std::error_code ignored;
  return is_regular_file(file, ignored) && access(file.c_str(), X_OK) == 0;
}

void connect(posix_spawn_file_actions_t& streams, int stream, Sink sink, const Path& log) {
  if (sink == Sink::kOurErrors) {
    posix_spawn_file_actions_adddup2(&streams, STDERR_FILENO, stream);
    return;
  }
  posix_spawn_file_actions_addopen(&streams, stream, sink == Sink::kLog ? log.c_str() : "/dev/null",
                                   O_WRONLY | O_CREAT | O_APPEND, S_IRUSR | S_IWUSR);
}

[[noreturn]] void fail_to_start(const std::string& what, int error) {
  throw cart::CallError("cannot start " + what + ": " + std::strerror(error));
}

}  // namespace

// A limit on file sizes is then reported as a full disk is.
void prepare_process() { std::signal(SIGXFSZ, SIG_IGN); }

Path own_program() {
#ifdef __APPLE__
  char path[PATH_MAX] = {};
  uint32_t size = sizeof path;
  _NSGetExecutablePath(path, &size);
  return std::filesystem::canonical(path);
#else
  return std::filesystem::read_symlink("/proc/self/exe");
#endif
}

std::optional<Path> cache_home() {
#ifdef __APPLE__
  constexpr const char* kInHome = "Library/Caches";
#else
  constexpr const char* kInHome = ".cache";
#endif
  Path folder = host::environment_variable("XDG_CACHE_HOME");
  if (folder.empty()) folder = Path(host::environment_variable("HOME")) / kInHome;
  return folder.is_absolute() ? std::optional(folder) : std::nullopt;
}

Path make_private_folder(const Path& prefix, std::error_code& error) {
  std::string path = prefix.string() + "XXXXXX";
  if (mkdtemp(path.data()) == nullptr) error.assign(errno, std::generic_category());
  return path;
}

std::optional<TerminalSize> terminal_of(std::FILE* stream) {
  winsize size = {};
  if (ioctl(fileno(stream), TIOCGWINSZ, &size) != 0) return std::nullopt;
  return TerminalSize{size.ws_col, size.ws_row};
}

void run_on_large_stacks(size_t count, const std::function<void()>& work) {
  const auto start = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  std::function<void()> shared = work;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kLargeStackSize);
  std::vector<pthread_t> threads;
  int error = 0;
  while (error == 0 && threads.size() < count) {
    pthread_t thread{};
    error = pthread_create(&thread, &attributes, start, &shared);
    if (error == 0) threads.push_back(thread);
  }
  for (const pthread_t& thread : threads) {
    pthread_join(thread, nullptr);
  }
  if (error != 0) fail_to_start("the compiler", error);
}

std::optional<Path> find_program(const std::string& name) {
  if (Path(name).has_parent_path()) return is_program(name) ? std::optional(name) : std::nullopt;
  std::istringstream folders(host::environment_variable("PATH"));
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (is_program(Path(folder) / name)) return Path(folder) / name;
  }
  return std::nullopt;
}

int run_program(const Launch& launch) {
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  connect(streams, STDOUT_FILENO, launch.output, launch.log);
  connect(streams, STDERR_FILENO, launch.errors, launch.log);

  const std::string& program = launch.command.front();
  Arguments words = launch.command;
  Arguments environment = environment_with(launch.variables);
  pid_t child = 0;
  const int error = posix_spawn(&child, program.c_str(), &streams, nullptr,
                                pointers_to(words).data(), pointers_to(environment).data());
  posix_spawn_file_actions_destroy(&streams);
  if (error != 0) fail_to_start(program, error);

  int status = 0;
  if (waitpid(child, &status, 0) < 0) fail_to_start(program, errno);
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  throw cart::CallError("the " + Path(program).filename().string() +
                        " process was killed: " + strsignal(WTERMSIG(status)));
}

void become(const Path& program, const Arguments& words) {
  Arguments copy = words;
  execv(program.c_str(), pointers_to(copy).data());
  fail_to_start("the cart", errno);
}

}  // namespace cw::toolchain

#endif
