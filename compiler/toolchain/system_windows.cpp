// The tool's manifest makes UTF-8 its code page, so the functions that end in A take any path.
#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdlib>
#include <cstring>
#include <memory>
#include <random>
#include <sstream>

#include "compiler/cart/error.h"
#include "compiler/toolchain/system.h"
#include "compiler/toolchain/windows_words.h"
#include "runtime/host/files/file_system.h"

namespace cw::toolchain {
namespace {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

[[noreturn]] void fail_to_start(const std::string& what) {
  const auto error = static_cast<int>(GetLastError());
  throw cart::CallError("cannot start " + what + ": " + std::system_category().message(error));
}

HANDLE handle_of(std::FILE* stream) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

Handle inheritable_file(const std::string& path, DWORD access) {
  SECURITY_ATTRIBUTES inherited = {sizeof inherited, nullptr, TRUE};
  constexpr DWORD kShared = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  return {CreateFileA(path.c_str(), access, kShared, &inherited, OPEN_ALWAYS, 0, nullptr),
          CloseHandle};
}

// Each setting ends with a zero, and so does the list. The names of `variables` are in capitals.
std::wstring environment_with(const Variables& variables) {
  std::wstring settings;
  for (const auto& [name, value] : variables) {
    settings += Path(name + "=" + value).wstring() + L'\0';
  }
  wchar_t* const own = GetEnvironmentStringsW();
  for (const wchar_t* setting = own; *setting != 0; setting += std::wcslen(setting) + 1) {
    std::string name = Path(std::wstring(setting, std::wcscspn(setting, L"="))).string();
    CharUpperA(name.data());
    if (!variables.contains(name)) settings.append(setting).push_back(0);
  }
  FreeEnvironmentStringsW(own);
  return settings;
}

int run_to_end(const Path& program, const Arguments& words, STARTUPINFOW streams,
               const Variables& variables) {
  std::wstring line = Path(windows_command_line(words)).wstring();
  std::wstring environment = environment_with(variables);
  streams.cb = sizeof streams;
  streams.dwFlags = STARTF_USESTDHANDLES;
  PROCESS_INFORMATION child = {};
  if (CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, /*bInheritHandles=*/TRUE,
                     CREATE_UNICODE_ENVIRONMENT, environment.data(), nullptr, &streams,
                     &child) == 0) {
    fail_to_start(program.string());
  }
  const Handle process(child.hProcess, CloseHandle);
  const Handle thread(child.hThread, CloseHandle);
  WaitForSingleObject(process.get(), INFINITE);
  DWORD code = 0;
  GetExitCodeProcess(process.get(), &code);
  return static_cast<int>(code);
}

}  // namespace

void prepare_process() {
  static const UINT kUsersCodePage = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] { SetConsoleOutputCP(kUsersCodePage); });
  _setmode(_fileno(stdin), _O_BINARY);
}

Path own_program() {
  constexpr DWORD kLongestPath = 32768;
  std::wstring path(kLongestPath, 0);
  path.resize(GetModuleFileNameW(nullptr, path.data(), kLongestPath));
  return path;
}

std::optional<Path> cache_home() {
  const char* const folder = std::getenv("LOCALAPPDATA");
  return folder == nullptr ? std::nullopt : std::optional<Path>(folder);
}

// Each user has a temporary folder of their own.
Path make_private_folder(const Path& prefix, std::error_code& error) {
  std::random_device random;
  while (true) {
    const Path path = prefix.string() + std::to_string(random());
    if (create_directory(path, error) || error) return path;
  }
}

std::optional<TerminalSize> terminal_of(std::FILE* stream) {
  HANDLE console = handle_of(stream);
  CONSOLE_SCREEN_BUFFER_INFO screen = {};
  DWORD mode = 0;
  if (GetConsoleScreenBufferInfo(console, &screen) == 0 || GetConsoleMode(console, &mode) == 0 ||
      SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) == 0) {
    return std::nullopt;
  }
  const SMALL_RECT& window = screen.srWindow;
  return TerminalSize{static_cast<size_t>(window.Right - window.Left + 1),
                      static_cast<size_t>(window.Bottom - window.Top + 1)};
}

void run_on_large_stacks(size_t count, const std::function<void()>& work) {
  const auto start = [](void* function) -> DWORD {
    (*static_cast<std::function<void()>*>(function))();
    return 0;
  };
  std::function<void()> shared = work;
  std::vector<Handle> threads;
  while (threads.size() < count) {
    HANDLE thread = CreateThread(nullptr, kLargeStackSize, start, &shared,
                                 STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr);
    if (thread == nullptr) break;
    threads.emplace_back(thread, CloseHandle);
  }
  for (const Handle& thread : threads) {
    WaitForSingleObject(thread.get(), INFINITE);
  }
  if (threads.size() < count) fail_to_start("the compiler");
}

// Only an .exe will do, since Windows runs a batch file through a shell.
std::optional<Path> find_program(const std::string& name) {
  const bool has_extension = _stricmp(Path(name).extension().string().c_str(), ".exe") == 0;
  const Path file = has_extension ? name : name + ".exe";
  std::error_code ignored;
  if (file.has_parent_path())
    return is_regular_file(file, ignored) ? std::optional(file) : std::nullopt;
  std::istringstream folders(host::environment_variable("PATH"));
  for (std::string folder; std::getline(folders, folder, ';');) {
    std::erase(folder, '"');
    if (!folder.empty() && is_regular_file(folder / file, ignored)) return folder / file;
  }
  return std::nullopt;
}

int run_program(const Launch& launch) {
  const Handle nowhere = inheritable_file("NUL", GENERIC_READ | GENERIC_WRITE);
  const Handle log =
      inheritable_file(launch.log.empty() ? "NUL" : launch.log.string(), FILE_APPEND_DATA);
  const auto handle_for = [&](Sink sink) {
    if (sink == Sink::kOurErrors) return handle_of(stderr);
    return sink == Sink::kLog ? log.get() : nowhere.get();
  };
  STARTUPINFOW streams = {};
  streams.hStdInput = nowhere.get();
  streams.hStdOutput = handle_for(launch.output);
  streams.hStdError = handle_for(launch.errors);
  return run_to_end(launch.command.front(), launch.command, streams, launch.variables);
}

// Windows has no exec, so this process waits, and leaves Ctrl-C to the other.
void become(const Path& program, const Arguments& words) {
  SetConsoleCtrlHandler([](DWORD /*event*/) -> BOOL { return TRUE; }, TRUE);
  // The program looks there for the SDL2.dll that comes with the tool.
  const std::string path =
      own_program().parent_path().string() + ";" + host::environment_variable("PATH");
  STARTUPINFOW streams = {};
  streams.hStdInput = handle_of(stdin);
  streams.hStdOutput = handle_of(stdout);
  streams.hStdError = handle_of(stderr);
  std::exit(run_to_end(program, words, streams, {{"PATH", path}}));
}

}  // namespace cw::toolchain

#endif
