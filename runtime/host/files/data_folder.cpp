#include "runtime/host/files/data_folder.h"

#include <cerrno>

#include "runtime/host/cartwright.h"
#include "runtime/host/files/file_system.h"
#include "runtime/host/files/output_file.h"

namespace cw::host {
namespace {

int read_from(const std::string& path, std::string& contents) {
  if (read_whole_file(path, contents)) return CW_FILE_OK;
  return errno == ENOENT || errno == ENOTDIR ? CW_FILE_MISSING : CW_FILE_FAILED;
}

// Both return what went wrong, or "".
std::string append_to(const std::string& path, const void* bytes, size_t size) {
  return append_to_file(path, bytes, size) ? "" : "cannot write " + describe_failure(path);
}

std::string replace(const std::string& path, const void* bytes, size_t size) {
  OutputFile file(path);
  file.write(bytes, size);
  file.sync();
  file.commit();
  return file.failure();
}

}  // namespace

int DataFolder::read(const char* path, const void** bytes, size_t* size) {
  int outcome = read_from(full_path(path), last_read_);
  for (const std::string& folder : older_) {
    if (outcome == CW_FILE_MISSING) outcome = read_from(folder + "/" + path, last_read_);
  }
  *bytes = last_read_.data();
  *size = last_read_.size();
  return outcome;
}

int DataFolder::write(const char* path, const void* bytes, size_t size, bool append) {
  const std::string file = full_path(path);
  if (!file_exists(file)) make_folders_for(file);
  const std::string failure = append ? append_to(file, bytes, size) : replace(file, bytes, size);
  if (failure.empty()) return CW_FILE_OK;
  failure_ = failure;
  return CW_FILE_FAILED;
}

}  // namespace cw::host
