// The tables of a terminal report. Each takes at most `room` rows, and none if it has no items.
#pragma once

#include <cstddef>

#include "compiler/bench/comparison.h"
#include "compiler/bench/profile.h"
#include "compiler/bench/rows.h"

namespace cw::bench {

class Tables {
 public:
  Tables(const Profile& profile, const Screen& screen) : profile_(profile), screen_(screen) {}

  Rows worst_frames(size_t room) const;
  Rows functions(size_t room) const;
  Rows loops(size_t room) const;
  Rows lines(size_t room) const;
  Rows start_up(size_t room) const;
  Rows device_functions(size_t room) const;

  Rows changed_functions(const Comparison& comparison, size_t room) const;
  Rows changed_lines(const Comparison& comparison, size_t room) const;

 private:
  // `entries` have a row or more each, and are left out whole.
  Rows table(std::string title, const std::vector<Rows>& entries, size_t room) const;
  std::string cost_heading(const std::string& count, const std::string& title) const;
  std::string cost_cells(const Cost& cost, const Totals& totals) const;
  std::string cost_columns(const std::vector<std::string>& texts) const;

  const Profile& profile_;
  const Screen& screen_;
};

}  // namespace cw::bench
