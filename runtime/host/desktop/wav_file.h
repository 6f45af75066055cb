// A WAV of the console's own format, written as the samples come.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "runtime/host/files/output_file.h"

namespace cw::host {

class WavFile {
 public:
  explicit WavFile(const std::string& path);

  void add(std::span<const int16_t> samples);
  void finish();

  OutputFile& file() { return file_; }

 private:
  OutputFile file_;
  uint64_t data_size_ = 0;
};

}  // namespace cw::host
