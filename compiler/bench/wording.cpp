#include "compiler/bench/wording.h"

#include <cmath>
#include <cstdio>
#include <span>

namespace cw::bench {
namespace {

std::string scaled(double value, double step, std::span<const char* const> units) {
  size_t unit = 0;
  for (; value >= 999.5 && unit + 1 < units.size(); ++unit) {
    value /= step;
  }
  const int places = unit == 0 || value >= 99.95 ? 0 : (value >= 9.995 ? 1 : 2);
  return decimal(value, places) + " " + units[unit];
}

}  // namespace

std::string decimal(double value, int places) {
  char text[64];
  std::snprintf(text, sizeof text, "%.*f", places, value);
  return text;
}

std::string grouped(double value) {
  const int64_t whole = std::llround(value);
  std::string digits = std::to_string(std::abs(whole));
  for (size_t end = digits.size(); end > 3; end -= 3) {
    digits.insert(end - 3, ",");
  }
  return whole < 0 ? "-" + digits : digits;
}

std::string signed_grouped(double value) { return (value > 0 ? "+" : "") + grouped(value); }

std::string percent(double value) { return decimal(value, 1) + "%"; }

std::string signed_percent(double value) { return (value > 0 ? "+" : "") + percent(value); }

std::string share(double part, double whole) {
  return percent(whole == 0 ? 0 : 100 * part / whole);
}

std::string duration(double nanoseconds) {
  constexpr const char* kUnits[] = {"ns", "us", "ms", "s"};
  return scaled(nanoseconds, 1000, kUnits);
}

std::string byte_size(double bytes) {
  constexpr const char* kUnits[] = {"B", "KiB", "MiB", "GiB"};
  return scaled(bytes, 1024, kUnits);
}

std::string counted(int64_t count, std::string_view noun) {
  return grouped(static_cast<double>(count)) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::string average(int64_t total, int64_t times, std::string_view noun) {
  const int64_t tenths = 10 * total / times;
  if (tenths % 10 == 0) return counted(tenths / 10, noun);
  return decimal(static_cast<double>(tenths) / 10, 1) + " " + std::string(noun) + "s";
}

std::string plain_list(const std::vector<std::string>& items) {
  std::string text;
  for (const std::string& item : items) {
    if (&item != &items.front()) text += &item == &items.back() ? " and " : ", ";
    text += item;
  }
  return text;
}

std::string quoted_list(std::vector<std::string> items) {
  for (std::string& item : items) {
    item = "`" + item + "`";
  }
  return plain_list(items);
}

}  // namespace cw::bench
