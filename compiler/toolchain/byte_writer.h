// Lays out a binary format field by field.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace cw::toolchain {

template <std::endian kOrder>
class ByteWriter {
 public:
  ByteWriter& u8(uint64_t value) { return number(value, 1); }
  ByteWriter& u16(uint64_t value) { return number(value, 2); }
  ByteWriter& u32(uint64_t value) { return number(value, 4); }
  ByteWriter& u64(uint64_t value) { return number(value, 8); }

  ByteWriter& bytes(std::string_view more) {
    bytes_ += more;
    return *this;
  }

  // Adds zeros until the size is a multiple of `unit`.
  ByteWriter& align(size_t unit) {
    bytes_.resize((bytes_.size() + unit - 1) / unit * unit);
    return *this;
  }

  size_t size() const { return bytes_.size(); }
  std::string take() { return std::move(bytes_); }

 private:
  ByteWriter& number(uint64_t value, int size) {
    for (int index = 0; index < size; ++index) {
      const int place = kOrder == std::endian::little ? index : size - 1 - index;
      bytes_ += static_cast<char>(value >> 8 * place);
    }
    return *this;
  }

  std::string bytes_;
};

using LittleEndian = ByteWriter<std::endian::little>;
using BigEndian = ByteWriter<std::endian::big>;

}  // namespace cw::toolchain
