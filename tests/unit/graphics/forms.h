// Reaches the forms of the runtime that this processor would not choose.
#pragma once

#include <functional>

#include "runtime/machine/avx2/avx2.h"
#include "runtime/machine/wide/wide.h"

namespace cw::machine {

// Switches a form off for as long as it lasts.
class Without {
 public:
  explicit Without(bool& is_usable) : is_usable_(is_usable), was_usable_(is_usable) {
    is_usable = false;
  }
  Without(const Without&) = delete;
  Without& operator=(const Without&) = delete;
  ~Without() { is_usable_ = was_usable_; }

  bool changes_form() const { return was_usable_; }

 private:
  bool& is_usable_;
  bool was_usable_;
};

// Runs `check` with each length of vector that this processor has, from the longest down.
inline void in_each_form(const std::function<void()>& check) {
  check();
  if constexpr (wide::kIsBuilt) {
    const Without no_wide(wide::is_usable);
    if (no_wide.changes_form()) check();
    const Without no_avx2(avx2::is_usable);
    if (no_avx2.changes_form()) check();
  }
}

}  // namespace cw::machine
