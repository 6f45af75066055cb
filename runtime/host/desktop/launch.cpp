#include "runtime/host/desktop/launch.h"

#include <cstdio>
#include <string_view>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#endif

namespace cw::host {

#ifdef _WIN32

// A windowed program has only the streams that were redirected. The others go to the console that
// it was started from or, with none, nowhere, so that `printh` is not an error.
void prepare_launch(int& /*argc*/, char** /*argv*/) {
  const auto is_open = [](std::FILE* stream) {
    return _fileno(stream) >= 0 && _get_osfhandle(_fileno(stream)) > 0;
  };
  const bool has_output = is_open(stdout);
  const bool has_errors = is_open(stderr);
  if (!is_open(stdin)) std::freopen("NUL", "r", stdin);
  if (has_output && has_errors) return;
  const char* const destination = AttachConsole(ATTACH_PARENT_PROCESS) != 0 ? "CONOUT$" : "NUL";
  if (!has_output) std::freopen(destination, "w", stdout);
  if (!has_errors) std::freopen(destination, "w", stderr);
}

#else

// The Finder may pass a process serial number, the first time that it opens an app.
void prepare_launch(int& argc, char** argv) {
  if (argc == 2 && std::string_view(argv[1]).starts_with("-psn_")) argc = 1;
}

#endif

}  // namespace cw::host
