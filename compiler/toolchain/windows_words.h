#pragma once

#include <string>
#include <vector>

namespace cw::toolchain {

// Windows gives a program one line, which its C library splits into these very words again.
inline std::string windows_command_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    line += line.empty() ? "\"" : " \"";
    // Backslashes are special only before a quote, where each must be doubled.
    size_t backslashes = 0;
    for (const char character : word) {
      if (character == '"') line.append(backslashes + 1, '\\');
      backslashes = character == '\\' ? backslashes + 1 : 0;
      line += character;
    }
    line.append(backslashes, '\\').push_back('"');
  }
  return line;
}

}  // namespace cw::toolchain
