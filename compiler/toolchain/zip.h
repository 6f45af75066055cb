#pragma once

#include <map>
#include <string>

namespace cw::toolchain {

// An archive of the files, by their paths. The same files always give the same bytes.
std::string make_zip(const std::map<std::string, std::string>& files);

}  // namespace cw::toolchain
