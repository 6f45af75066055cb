#include "runtime/machine/system/session.h"

#include <chrono>
#include <utility>

namespace cw::machine {
namespace {

// Carts that load each other in a ring would otherwise pile them up for ever.
constexpr size_t kMaxBreadcrumbs = 16;
constexpr uint32_t kSeedStep = 0x9e3779b9;

}  // namespace

Session session;

Date date_at(int64_t unix_seconds) {
  const std::chrono::sys_seconds moment{std::chrono::seconds(unix_seconds)};
  const auto midnight = std::chrono::floor<std::chrono::days>(moment);
  const std::chrono::year_month_day day(midnight);
  const auto seconds = static_cast<int32_t>((moment - midnight).count());
  return {.year = static_cast<int32_t>(day.year()),
          .month = static_cast<int32_t>(static_cast<unsigned>(day.month())),
          .day = static_cast<int32_t>(static_cast<unsigned>(day.day())),
          .hour = seconds / 3600,
          .minute = seconds / 60 % 60,
          .second = seconds % 60};
}

void Session::leave_breadcrumb(std::string_view label) {
  if (breadcrumbs_.size() == kMaxBreadcrumbs) breadcrumbs_.erase(breadcrumbs_.begin());
  breadcrumbs_.push_back({std::string(label), cart, parameter});
}

const Breadcrumb* Session::breadcrumb() const {
  return breadcrumbs_.empty() ? nullptr : &breadcrumbs_.back();
}

bool Session::go_back() {
  if (breadcrumbs_.empty()) return false;
  cart = breadcrumbs_.back().cart;
  parameter = std::move(breadcrumbs_.back().parameter);
  breadcrumbs_.pop_back();
  return true;
}

Fixed Session::next_seed() { return std::exchange(seed, seed + Fixed::from_raw(kSeedStep)); }

}  // namespace cw::machine
