#pragma once

#include <string>

namespace cw::toolchain {

// A whole file in Apple's XML format. `root` is the lines of its one element.
inline std::string property_list(const std::string& root) {
  constexpr const char* kHeading = R"(<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
)";
  return kHeading + root + "</plist>\n";
}

}  // namespace cw::toolchain
