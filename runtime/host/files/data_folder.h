// The C API's file callbacks, served from a folder, which is made when it is first written to.
#pragma once

#include <cstddef>
#include <string>
#include <utility>

namespace cw::host {

class DataFolder {
 public:
  explicit DataFolder(std::string folder) : folder_(std::move(folder)) {}

  // As cw_config::read_file and cw_config::write_file.
  int read(const char* path, const void** bytes, size_t* size);
  int write(const char* path, const void* bytes, size_t size, bool append);

  std::string full_path(const std::string& path) const { return folder_ + "/" + path; }
  // Why the last write that failed did so.
  const std::string& failure() const { return failure_; }

 private:
  std::string folder_;
  std::string last_read_;
  std::string failure_;
};

}  // namespace cw::host
