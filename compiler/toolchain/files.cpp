#include "compiler/toolchain/files.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>

#include "compiler/cart/error.h"

namespace cw::toolchain {
namespace {

namespace fs = llvm::sys::fs;

std::error_code write_all(llvm::raw_fd_ostream& stream, std::string_view bytes) {
  stream << bytes;
  stream.flush();
  const std::error_code error = stream.error();
  stream.clear_error();
  return error;
}

std::error_code write_in_place(const Path& path, std::string_view bytes) {
  std::error_code error;
  llvm::raw_fd_ostream stream(path.string(), error);
  return error ? error : write_all(stream, bytes);
}

std::error_code write_and_rename(const Path& path, std::string_view bytes, FileKind kind) {
  const unsigned mode = kind == FileKind::kExecutable ? fs::all_all : fs::all_read | fs::all_write;
  // Not createUniqueFile(), to which a '%' in the folder's name would be a wildcard too.
  llvm::SmallString<64> name;
  fs::createUniquePath(".cartwright-%%%%%%%%%%%%%%%%", name, /*MakeAbsolute=*/false);
  const std::string partial = path.parent_path() / name.c_str();
  int descriptor = -1;
  std::error_code error =
      fs::openFileForWrite(partial, descriptor, fs::CD_CreateNew, fs::OF_None, mode);
  if (error) return error;

  llvm::raw_fd_ostream stream(descriptor, /*shouldClose=*/true);
  error = write_all(stream, bytes);
  if (!error) error = fs::rename(partial, path.string());
  if (error) std::remove(partial.c_str());
  return error;
}

}  // namespace

std::string read_file(const Path& path) {
  const auto buffer = llvm::MemoryBuffer::getFile(path.string());
  if (!buffer) {
    throw cart::CallError("cannot read " + path.string() + ": " + buffer.getError().message());
  }
  return (*buffer)->getBuffer().str();
}

void replace_file(const Path& path, std::string_view bytes, FileKind kind) {
  std::error_code error;
  // A device or a pipe is written to, and a link is followed. Neither is replaced.
  if (path == "-" || std::filesystem::is_other(path, error)) {
    error = write_in_place(path, bytes);
  } else {
    const Path target = std::filesystem::weakly_canonical(path, error);
    if (!error) error = write_and_rename(target, bytes, kind);
  }
  if (error) throw cart::CallError("cannot write " + path.string() + ": " + error.message());
}

std::vector<Path> files_under(const Path& folder) {
  std::vector<Path> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files.push_back(entry.path().lexically_relative(folder));
  }
  std::ranges::sort(files);
  return files;
}

std::string substitute(std::string_view text, const std::map<std::string, std::string>& values) {
  std::string result;
  while (!text.empty()) {
    const auto match = std::ranges::find_if(
        values, [&](const auto& entry) { return text.starts_with(entry.first); });
    const bool is_placeholder = match != values.end();
    result += is_placeholder ? match->second : text.substr(0, 1);
    text.remove_prefix(is_placeholder ? match->first.size() : 1);
  }
  return result;
}

const Path& resource_folder() {
  static const Path kFolder =
      std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() /
      "lib/cartwright";
  return kFolder;
}

ScratchFolder::ScratchFolder() {
  llvm::SmallString<128> path;
  if (const std::error_code error = fs::createUniqueDirectory("cartwright", path)) {
    throw cart::CallError("cannot make a temporary folder: " + error.message());
  }
  path_ = path.c_str();
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string ScratchFolder::write(std::string_view name, std::string_view bytes) const {
  replace_file(path_ / name, bytes);
  return file(name);
}

}  // namespace cw::toolchain
