// The files that carts keep, on top of the platform's.
//
// A file that has been read or written stays in memory, so carts that pass data to each other work
// on a host that stores nothing, and writes can be gathered until `flush`. A damaged file is
// copied aside before anything may replace it; one that cannot be read or copied is never replaced.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "runtime/machine/system/platform.h"

namespace cw::machine {

// A cart's choice of name, as one file name that is harmless on every platform.
std::string tame_file_name(std::string_view name);

class SaveStore {
 public:
  // How many different files one run may write, so that a cart cannot fill a folder.
  static constexpr size_t kMaxFilesWritten = 128;

  using Validator = bool (*)(std::string_view contents);

  // Null if there is no such file, or no sound one. Read a file before writing it.
  const std::string* read(const std::string& path, Validator is_sound);
  bool write(const std::string& path, std::string contents);

  bool has_unsaved_files() const { return !unsaved_.empty(); }
  void flush();

  // Goes to the platform at once, and is not kept.
  void write_log(const std::string& path, std::string_view text, WriteMode mode);

 private:
  bool admit(const std::string& path);
  void keep_aside(const std::string& path, const std::string& contents);
  void protect(const std::string& path, std::string_view reason);

  std::map<std::string, std::string> files_;
  std::set<std::string> unsaved_;
  std::set<std::string> written_;
  std::set<std::string> protected_;
  std::set<std::string> damaged_;
  bool limit_reported_ = false;
};

extern SaveStore save_store;

}  // namespace cw::machine
