#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace cw::toolchain {

enum class ArchiveKind : uint8_t { kGnu, kDarwin };

// A static library of the object files. The same objects always give the same bytes.
std::string make_archive(const std::vector<std::string>& objects, ArchiveKind kind);

}  // namespace cw::toolchain
