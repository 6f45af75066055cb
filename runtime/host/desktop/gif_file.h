// A looping GIF, written as the pictures come. Throws Fault on a target that has no giflib.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "runtime/host/common/picture.h"
#include "runtime/host/files/output_file.h"

struct GifFileType;

namespace cw::host {

class GifFile {
 public:
  GifFile(const std::string& path, int scale);
  ~GifFile();

  // Viewers slow down frames of under 2/100 s, so such a picture gives way to the next.
  void add(const Picture& picture, int64_t tick);
  void finish(int64_t tick);

  OutputFile& file() { return file_; }

 private:
  void write_pending(int64_t hundredths);

  OutputFile file_;
  int scale_;
  GifFileType* gif_ = nullptr;
  std::optional<Picture> written_;
  std::optional<Picture> pending_;  // It is written once its duration is known.
  int64_t pending_since_ = 0;       // In hundredths of a second.
};

}  // namespace cw::host
