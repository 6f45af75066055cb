// A child process, and a stream of bytes to its standard input and from its standard output.
// Everything here throws Fault.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <cstdio>

namespace cw::host {

class Emulator {
 public:
  // `command` ends in a null.
  explicit Emulator(char* const* command);
  Emulator(const Emulator&) = delete;
  Emulator& operator=(const Emulator&) = delete;
  ~Emulator();

  void send(const void* bytes, size_t size) const;
  // False if the process has ended first.
  [[nodiscard]] bool receive(void* bytes, size_t size);

 private:
  pid_t process_ = 0;
  std::FILE* stream_ = nullptr;
};

}  // namespace cw::host
