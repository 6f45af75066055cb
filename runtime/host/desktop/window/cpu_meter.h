// How much of the console's CPU the latest pictures took, as a figure and a small chart.
#pragma once

#include <cstdint>
#include <deque>

#include "runtime/host/common/picture.h"

namespace cw::host {

class CpuMeter {
 public:
  // `load` is as cw_cpu_load gives it.
  void add(uint32_t load);
  void draw(Picture& picture) const;

 private:
  std::deque<int> percents_;
};

}  // namespace cw::host
