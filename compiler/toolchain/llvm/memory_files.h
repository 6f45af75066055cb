// Paths for Clang and LLD, which only take paths, with no disk behind them. Neither library
// survives a full disk, and a build that is killed leaves nothing to clear away.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace cw::toolchain {

// A file for this process to read or execute.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view bytes);
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile();

  std::string path() const;
  // Makes the path good in the programs that this process goes on to start, too.
  void share() const;

 private:
  int descriptor_;
};

// Returns what `write` writes to the path that it is given, and which it must close again.
std::string capture(const std::function<void(const std::string& path)>& write);

}  // namespace cw::toolchain
