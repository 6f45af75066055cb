#include "runtime/machine/system/session.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "runtime/lua/golden_ratio.h"
#include "runtime/machine/short_text.h"

namespace cw::machine {
namespace {

constexpr size_t kMaxParameterSize = 1024;
constexpr uint32_t kSeedStep = kGoldenRatio32;

}  // namespace

Date date_at(int64_t unix_seconds) {
  const std::chrono::sys_seconds moment{std::chrono::seconds(unix_seconds)};
  const auto midnight = std::chrono::floor<std::chrono::days>(moment);
  const std::chrono::year_month_day day(midnight);
  const auto seconds = static_cast<int32_t>((moment - midnight).count());
  return {.year = static_cast<int>(day.year()),
          .month = static_cast<int32_t>(static_cast<unsigned>(day.month())),
          .day = static_cast<int32_t>(static_cast<unsigned>(day.day())),
          .hour = seconds / 3600,
          .minute = seconds / 60 % 60,
          .second = seconds % 60};
}

bool Session::set_parameter(std::string_view text) {
  return parameter.assign(first_part(text, kMaxParameterSize));
}

bool Session::switch_to(const Cartridge& next, std::optional<std::string_view> label,
                        std::string_view next_parameter) {
  Buffer kept_label;
  Buffer kept_parameter;
  if (!kept_label.assign(label.value_or("")) ||
      !kept_parameter.assign(first_part(next_parameter, kMaxParameterSize))) {
    kept_label.release();
    return false;
  }
  if (label) {
    leave_breadcrumb(kept_label);
  } else {
    parameter.release();
  }
  cart = &next;
  parameter = kept_parameter;
  return true;
}

void Session::leave_breadcrumb(const Buffer& label) {
  if (breadcrumb_count_ == kMaxBreadcrumbs) {
    breadcrumbs_.front().label.release();
    breadcrumbs_.front().parameter.release();
    std::copy(breadcrumbs_.begin() + 1, breadcrumbs_.end(), breadcrumbs_.begin());
    --breadcrumb_count_;
  }
  breadcrumbs_[breadcrumb_count_++] = {label, cart, parameter};
}

const Breadcrumb* Session::breadcrumb() const {
  return breadcrumb_count_ == 0 ? nullptr : &breadcrumbs_[breadcrumb_count_ - 1];
}

bool Session::go_back() {
  if (breadcrumb_count_ == 0) return false;
  Breadcrumb& last = breadcrumbs_[--breadcrumb_count_];
  last.label.release();
  parameter.release();
  cart = last.cart;
  parameter = last.parameter;
  return true;
}

Fixed Session::next_seed() { return std::exchange(seed, seed + Fixed::from_raw(kSeedStep)); }

}  // namespace cw::machine
