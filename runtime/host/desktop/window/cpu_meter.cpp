#include "runtime/host/desktop/window/cpu_meter.h"

#include <algorithm>
#include <string>

#include "runtime/host/desktop/window/panel.h"
#include "runtime/lua/fixed.h"

namespace cw::host {
namespace {

constexpr int kWidth = 36;
constexpr int kLeft = CW_SCREEN_SIDE - kWidth - 1;
constexpr int kChartTop = 7;
// The chart's top is twice the console's budget.
constexpr int kChartHeight = 16;
constexpr int kBudget = 100;
constexpr int kNearlyAll = 85;

uint8_t colour_of(int percent) {
  if (percent > kBudget) return colour::kRed;
  return percent > kNearlyAll ? colour::kYellow : colour::kGreen;
}

}  // namespace

void CpuMeter::add(uint32_t load) {
  percents_.push_back(static_cast<int>((uint64_t{load} * kBudget + Fixed::kOne / 2) / Fixed::kOne));
  if (percents_.size() > kWidth) percents_.pop_front();
}

void CpuMeter::draw(Picture& picture) const {
  if (percents_.empty()) return;
  fill_area(picture, kLeft - 1, 0, kWidth + 2, kChartTop + kChartHeight + 1, colour::kBlack);
  draw_text(picture, "cpu " + std::to_string(percents_.back()) + "%", kLeft, 1,
            colour_of(percents_.back()));
  fill_area(picture, kLeft, kChartTop + kChartHeight / 2 - 1, kWidth, 1, colour::kGrey);
  int x = kLeft;
  for (const int percent : percents_) {
    const int height = std::clamp(percent * kChartHeight / (2 * kBudget), 1, kChartHeight);
    fill_area(picture, x++, kChartTop + kChartHeight - height, 1, height, colour_of(percent));
  }
}

}  // namespace cw::host
