#pragma once

#include <cstdio>
#include <string>
#include <utility>

#include "compiler/toolchain/system.h"

namespace cw::cli {

// A line on the terminal for as long as it lives.
class Progress {
 public:
  explicit Progress(std::string text) : text_(std::move(text)) {
    if (is_terminal_) std::fprintf(stderr, "%s...", text_.c_str());
  }
  ~Progress() {
    if (is_terminal_) std::fputs(kEraseLine, stderr);
  }

  void show(size_t done, size_t all) const {
    if (is_terminal_)
      std::fprintf(stderr, "%s%s... %zu of %zu", kEraseLine, text_.c_str(), done, all);
  }

 private:
  static constexpr const char* kEraseLine = "\r\033[K";
  std::string text_;
  bool is_terminal_ = toolchain::terminal_of(stderr).has_value();
};

}  // namespace cw::cli
