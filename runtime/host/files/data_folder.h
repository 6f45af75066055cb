// The C API's file callbacks, served from a folder, which is made when it is first written to.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace cw::host {

class DataFolder {
 public:
  // A file that `folder` does not have is read from the first of `older` that has it. Those are
  // never written to.
  explicit DataFolder(std::string folder, std::vector<std::string> older = {})
      : folder_(std::move(folder)), older_(std::move(older)) {}

  // As cw_config::read_file and cw_config::write_file.
  int read(const char* path, const void** bytes, size_t* size);
  int write(const char* path, const void* bytes, size_t size, bool append);

  std::string full_path(const std::string& path) const { return folder_ + "/" + path; }
  // Why the last write that failed did so.
  const std::string& failure() const { return failure_; }

 private:
  std::string folder_;
  std::vector<std::string> older_;
  std::string last_read_;
  std::string failure_;
};

}  // namespace cw::host
