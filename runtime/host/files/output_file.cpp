#include "runtime/host/files/output_file.h"

#include <atomic>
#include <cerrno>
#include <chrono>
#include <functional>
#include <utility>

namespace cw::host {
namespace {

// With its final slash.
std::string folder_of(const std::string& path) {
#ifdef _WIN32
  const size_t last = path.find_last_of("/\\:");
#else
  const size_t last = path.rfind('/');
#endif
  return last == std::string::npos ? "./" : path.substr(0, last + 1);
}

std::string unique_name_beside(const std::string& path) {
  static std::atomic<int> names_made = 0;
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return folder_of(path) + ".cartwright-" + std::to_string(process_id()) + "-" +
         std::to_string(++names_made) + "-" + std::to_string(now.count());
}

// The same for everyone who writes to `path`.
std::string staging_name_for(const std::string& path) {
  const size_t hash = std::hash<std::string>()(path.substr(path.rfind('/') + 1));
  return folder_of(path) + ".cartwright-" + std::to_string(hash);
}

}  // namespace

OutputFile::OutputFile(std::string path, FileKind kind)
    : path_(std::move(path)), target_(follow_link(path_)) {
  if (is_special_file(target_)) {
    target_.clear();
    file_ = create_file(path_, kind);
  } else {
    file_ = create_unnamed_file(folder_of(target_), kind);
    was_unnamed_ = file_ != nullptr;
    if (!was_unnamed_) {
      temporary_ = unique_name_beside(target_);
      file_ = create_file(temporary_, kind);
    }
  }
  check(file_ != nullptr);
  if (file_ != nullptr && !target_.empty()) {
    // A file system spends far longer on each write than on its bytes.
    constexpr size_t kBufferBytes = 16 << 10;
    buffer_.reset(new char[kBufferBytes]);
    std::setvbuf(file_, buffer_.get(), _IOFBF, kBufferBytes);
  }
}

OutputFile::~OutputFile() {
  if (file_ != nullptr) std::fclose(file_);
  if (!temporary_.empty()) std::remove(temporary_.c_str());
}

void OutputFile::write(const void* bytes, size_t size) {
  if (failure_.empty() && size > 0) check(std::fwrite(bytes, 1, size, file_) == size);
}

void OutputFile::rewrite_start(std::string_view bytes) {
  flush();
  if (failure_.empty() && std::fseek(file_, 0, SEEK_SET) == 0) write(bytes);
}

void OutputFile::flush() {
  if (failure_.empty()) check(std::fflush(file_) == 0);
}

void OutputFile::sync() {
  flush();
  if (failure_.empty() && !target_.empty()) check(sync_file(file_));
}

bool OutputFile::commit() {
  flush();
  if (failure_.empty() && was_unnamed_) check(stage());
  if (failure_.empty()) check(std::fclose(std::exchange(file_, nullptr)) == 0);
  if (failure_.empty() && !target_.empty()) check(move_into_place());
  if (failure_.empty()) temporary_.clear();
  return failure_.empty();
}

// Only a file with a name can replace another. Whatever has the staging name is a whole version of
// the target, so whoever finds one there moves it into place: its writer may have been killed.
bool OutputFile::stage() {
  temporary_ = staging_name_for(target_);
  while (!give_name(file_, temporary_)) {
    if (errno == EEXIST && move_into_place()) continue;
    temporary_.clear();
    return false;
  }
  return true;
}

bool OutputFile::move_into_place() const {
  return rename_over(temporary_, target_) || (was_unnamed_ && errno == ENOENT);
}

void OutputFile::check(bool succeeded) {
  if (!succeeded && failure_.empty()) failure_ = "cannot write " + describe_failure(path_);
}

}  // namespace cw::host
