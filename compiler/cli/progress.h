#pragma once

#include <cstdio>
#include <string>

#include "compiler/toolchain/system.h"

namespace cw::cli {

// A line on the terminal for as long as it lives.
class Progress {
 public:
  explicit Progress(size_t steps = 1) : steps_(steps) {}
  ~Progress() { show(""); }

  void show(const std::string& line) const {
    if (is_terminal_) std::fprintf(stderr, "\r\033[K%s", line.c_str());
  }

  // Shows a bar. The cursor goes back to the start, so that what the cart prints goes over it.
  void step(const char* doing) {
    constexpr size_t kWidth = 24;
    std::string bar(kWidth * done_++ / steps_, '#');
    bar.resize(kWidth, '-');
    show("[" + bar + "] " + doing + "\r");
  }

 private:
  size_t steps_;
  size_t done_ = 0;
  bool is_terminal_ = toolchain::terminal_of(stderr).has_value();
};

}  // namespace cw::cli
