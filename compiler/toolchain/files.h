// Files as the compiler needs them. Every failure is a cart::CallError that names the file.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/toolchain/system.h"
#include "runtime/host/files/file_system.h"

namespace cw::toolchain {

using host::FileKind;

// It must be a plain file.
std::string read_file(const Path& path);

// Whatever happens, `path` holds either its old contents or all of `bytes`. "-" is standard output.
void replace_file(const Path& path, std::string_view bytes, FileKind kind = FileKind::kData);

// Replaces no file until there has been room for them all.
void replace_files(const std::map<Path, std::string>& files);

// Makes those that lead to it too. It may be there already.
void make_folder(const Path& folder);

// Every file in and below `folder`, as sorted paths from it.
std::vector<Path> files_under(const Path& folder);

// Fills in a template. The values are never searched for placeholders themselves.
std::string substitute(std::string_view text, const std::map<std::string, std::string>& values);

// Text that stays text in HTML and XML.
std::string markup_text(std::string_view text);

// lib/cartwright beside the tool's bin/, in a build tree as in an installation. It holds the
// runtime's archives and precompiled headers.
const Path& resource_folder();

// The runtime's sources, laid out as in the project.
inline Path source_folder() { return resource_folder() / "source"; }

// A new temporary folder, removed with its contents. One that a kill left behind goes a day later.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  std::string file(std::string_view name) const { return (path_ / name).string(); }
  // Returns the new file's path.
  std::string write(std::string_view name, std::string_view bytes) const;

 private:
  Path path_;
};

}  // namespace cw::toolchain
