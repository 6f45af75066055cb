// Build products, remembered by a hash of everything that they were made from.
//
// The cache can only ever save time. An entry appears whole or not at all and carries a checksum,
// so one that is missing, damaged or cannot be written is simply made again, and any number of
// builds may share the folder without locks.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "compiler/toolchain/files.h"

namespace cw::toolchain {

class CacheKey {
 public:
  CacheKey& add(std::string_view bytes);
  CacheKey& add_each(std::span<const std::string> words);
  CacheKey& add_contents(const Path& file);

  const std::string& hex() const { return hex_; }

 private:
  std::string hex_;
};

// The bytes stored under `key`, or else those that `make` returns, which are then stored.
std::string cached(const CacheKey& key, const std::function<std::string()>& make);

// The path of an executable file with those bytes.
Path cached_program(std::string_view bytes);

}  // namespace cw::toolchain
