#include "runtime/host/files/output_file.h"

#include <utility>

#include "runtime/host/files/file_system.h"

namespace cw::host {

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  static int files_opened = 0;
  if (!is_special_file(path_)) {
    temporary_ =
        path_ + "." + std::to_string(process_id()) + "-" + std::to_string(++files_opened) + ".tmp";
  }
  file_ = std::fopen((temporary_.empty() ? path_ : temporary_).c_str(), "wb");
  check(file_ != nullptr);
}

OutputFile::~OutputFile() {
  if (file_ != nullptr) std::fclose(file_);
  if (!temporary_.empty()) std::remove(temporary_.c_str());
}

void OutputFile::write(const void* bytes, size_t size) {
  if (failure_.empty() && size > 0) check(std::fwrite(bytes, 1, size, file_) == size);
}

void OutputFile::rewrite_start(std::string_view bytes) {
  if (!failure_.empty()) return;
  check(std::fflush(file_) == 0);
  if (std::fseek(file_, 0, SEEK_SET) == 0) write(bytes);
}

void OutputFile::sync() {
  if (failure_.empty() && !temporary_.empty()) check(std::fflush(file_) == 0 && sync_file(file_));
}

bool OutputFile::commit() {
  if (failure_.empty()) check(std::fclose(std::exchange(file_, nullptr)) == 0);
  if (failure_.empty() && !temporary_.empty()) check(replace_file(temporary_, path_));
  if (failure_.empty()) temporary_.clear();
  return failure_.empty();
}

void OutputFile::check(bool succeeded) {
  if (!succeeded && failure_.empty()) failure_ = "cannot write " + describe_failure(path_);
}

}  // namespace cw::host
