// A bar on the terminal, for as long as it lives.
#pragma once

#include <cstdio>
#include <string>

#include "compiler/toolchain/system.h"

namespace cw::cli {

class ProgressBar {
 public:
  explicit ProgressBar(size_t steps) : steps_(steps) {}
  ~ProgressBar() {
    if (is_terminal_) std::fputs("\033[K", stderr);
  }

  // The cursor stays at the start, so that what the cart prints goes over the bar.
  void step(const char* doing) {
    constexpr size_t kWidth = 24;
    std::string bar(kWidth * done_++ / steps_, '#');
    bar.resize(kWidth, '-');
    if (is_terminal_) std::fprintf(stderr, "\033[K[%s] %s\r", bar.c_str(), doing);
  }

 private:
  size_t steps_;
  size_t done_ = 0;
  bool is_terminal_ = toolchain::terminal_of(stderr).has_value();
};

}  // namespace cw::cli
