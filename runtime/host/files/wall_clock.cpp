#include "runtime/host/files/wall_clock.h"

#include <chrono>
#include <ctime>

#include "runtime/host/cartwright.h"

namespace cw::host {

void set_date_from_wall_clock() {
  const std::time_t now = std::time(nullptr);
  // UTC's fields, read as if they were local, lie as far behind as the zone is ahead.
  std::tm utc = *std::gmtime(&now);
  utc.tm_isdst = std::localtime(&now)->tm_isdst;
  cw_set_date(now, static_cast<int32_t>(now - std::mktime(&utc)));
}

uint32_t seed_from_wall_clock() {
  return static_cast<uint32_t>(std::chrono::system_clock::now().time_since_epoch().count());
}

}  // namespace cw::host
