#include "runtime/host/desktop/wav_file.h"

#include <algorithm>

#include "runtime/host/cartwright.h"

namespace cw::host {
namespace {

constexpr uint32_t kHeaderSizeAfterRiff = 36;
// The format's sizes are 32 bits. Readers take the largest to mean "until the file ends".
constexpr uint32_t kLargestData = UINT32_MAX - kHeaderSizeAfterRiff;

std::string header(uint32_t data_size) {
  constexpr uint32_t kFormatChunkSize = 16;
  constexpr uint32_t kPcm = 1;
  constexpr uint32_t kChannels = 1;
  constexpr uint32_t kSampleSize = sizeof(int16_t);

  std::string bytes;
  const auto put = [&bytes](uint32_t value, int size) {
    for (int at = 0; at < size; ++at) {
      bytes += static_cast<char>(value >> (8 * at));
    }
  };
  bytes += "RIFF";
  put(kHeaderSizeAfterRiff + data_size, 4);
  bytes += "WAVEfmt ";
  put(kFormatChunkSize, 4);
  put(kPcm, 2);
  put(kChannels, 2);
  put(CW_SAMPLE_RATE, 4);
  put(CW_SAMPLE_RATE * kSampleSize, 4);
  put(kSampleSize, 2);
  put(8 * kSampleSize, 2);
  bytes += "data";
  put(data_size, 4);
  return bytes;
}

}  // namespace

WavFile::WavFile(const std::string& path) : file_(path) { file_.write(header(kLargestData)); }

void WavFile::add(std::span<const int16_t> samples) {
  file_.write(samples.data(), samples.size_bytes());
  data_size_ += samples.size_bytes();
}

void WavFile::finish() {
  file_.rewrite_start(header(std::min<uint64_t>(data_size_, kLargestData)));
}

}  // namespace cw::host
