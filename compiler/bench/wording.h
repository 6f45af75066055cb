// Numbers and lists as a report spells them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cw::bench {

std::string decimal(double value, int places);
// "12,345"
std::string grouped(double value);
// "+12,345"
std::string signed_grouped(double value);
// "12.3%", "+12.3%"
std::string percent(double value);
std::string signed_percent(double value);
std::string share(double part, double whole);
// "850 ns", "12.3 us", "4.56 ms"
std::string duration(double nanoseconds);
// "12 B", "3.4 KiB"
std::string byte_size(double bytes);
// "1 table", "2 tables"
std::string counted(int64_t count, std::string_view noun);
// The same for `total` over `times`, rounded down to a tenth.
std::string average(int64_t total, int64_t times, std::string_view noun);

// "a, b and c"
std::string plain_list(const std::vector<std::string>& items);
// "`a`, `b` and `c`"
std::string quoted_list(std::vector<std::string> items);

}  // namespace cw::bench
