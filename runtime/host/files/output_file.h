// A file that appears whole or not at all.
//
// It is written under a temporary name beside its own, and renamed by `commit`. Devices, pipes and
// links, such as /dev/stdout, are written in place.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace cw::host {

class OutputFile {
 public:
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  // Throws away what was not committed.
  ~OutputFile();

  // These do nothing once something has failed.
  void write(const void* bytes, size_t size);
  void write(std::string_view text) { write(text.data(), text.size()); }
  // For a header whose sizes come last. A pipe keeps the header that it had.
  void rewrite_start(std::string_view bytes);
  // Makes the file survive a power cut as well as a kill.
  void sync();
  bool commit();

  // "cannot write PATH: reason", or "" while all is well.
  const std::string& failure() const { return failure_; }

 private:
  void check(bool succeeded);

  std::string path_;
  std::string temporary_;
  std::FILE* file_ = nullptr;
  std::string failure_;
};

}  // namespace cw::host
