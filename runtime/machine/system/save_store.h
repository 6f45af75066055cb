// The files that carts keep, on top of the platform's.
//
// A file that has been read or written stays in memory, so carts that pass data to each other work
// on a host that stores nothing, and writes can be gathered until `flush`. A damaged file is
// copied aside before anything may replace it; one that cannot be read or copied is never replaced.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "runtime/machine/buffer.h"
#include "runtime/machine/short_text.h"
#include "runtime/machine/system/platform.h"

namespace cw::machine {

// Room for a folder, a name from `tame_file_name`, and the longest suffix.
using SavePath = ShortText<143>;

// A cart's choice of name, as one file name that is harmless on every platform.
SavePath tame_file_name(std::string_view name);

class SaveStore {
 public:
  // How many different files one run may write, so that a cart cannot fill a folder.
  static constexpr size_t kMaxFilesWritten = 128;

  using Validator = bool (*)(std::string_view contents);

  // Nothing if the file is missing or fails `is_sound`. Read a file before writing it.
  std::optional<std::string_view> read(const SavePath& path, Validator is_sound);
  // Gives the file `size` bytes, of which any new ones are zero, and puts `bytes` at `offset`.
  bool write(const SavePath& path, size_t size, size_t offset, std::string_view bytes);

  bool has_unsaved_files() const;
  void flush();

  // Goes to the platform at once, and is not kept.
  void write_log(const SavePath& path, std::string_view text, WriteMode mode);

 private:
  struct File {
    SavePath path;
    Buffer contents;
    bool is_present = false;
    bool is_unsaved = false;
    bool is_admitted = false;  // It counts toward kMaxFilesWritten.
    bool is_protected = false;
  };

  std::span<File> files() const;
  File* find(const SavePath& path) const;
  // These two return null if they cannot.
  File* add(const SavePath& path);
  File* admit(const SavePath& path);

  File* fetch(const SavePath& path, Validator is_sound);
  static void keep_aside(File& file);
  static void protect(File& file, std::string_view reason);

  Buffer files_;
  size_t files_admitted_ = 0;
  bool limit_reported_ = false;
  bool shortage_reported_ = false;
};

}  // namespace cw::machine
