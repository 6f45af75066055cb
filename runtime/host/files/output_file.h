// A file that appears whole or not at all.
//
// It is written without a name, so that a kill leaves nothing behind, or under a temporary one
// where the system requires that. `commit` puts it in place of the old file, or of the one that a
// link leads to. Devices and pipes are simply written to.
#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

#include "runtime/host/files/file_system.h"

namespace cw::host {

class OutputFile {
 public:
  explicit OutputFile(std::string path, FileKind kind = FileKind::kData);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  // Throws away what was not committed.
  ~OutputFile();

  // These do nothing once something has failed.
  void write(const void* bytes, size_t size);
  void write(std::string_view text) { write(text.data(), text.size()); }
  // For a header whose sizes come last. A pipe keeps the header that it had.
  void rewrite_start(std::string_view bytes);
  // After this, a full disk has shown in `failure`.
  void flush();
  // Makes the file survive a power cut as well as a kill.
  void sync();
  bool commit();

  // "cannot write PATH: reason", or "" while all is well.
  const std::string& failure() const { return failure_; }

 private:
  bool stage();
  bool move_into_place() const;
  void check(bool succeeded);

  std::string path_;
  std::string target_;     // The file to replace, or "" if this one is written in place.
  std::string temporary_;  // This file's name until then, if it has one.
  bool was_unnamed_ = false;
  std::unique_ptr<char[]> buffer_;
  std::FILE* file_ = nullptr;
  std::string failure_;
};

}  // namespace cw::host
