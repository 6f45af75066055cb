// The parts of C++20 that the runtime uses and libc++ 13 lacks. Debian 12's Emscripten has that
// library; no other build includes this file.
#pragma once

#include <algorithm>
#include <functional>

namespace std {

template <typename To, typename From>
constexpr To bit_cast(const From& from) {
  return __builtin_bit_cast(To, from);
}

namespace ranges {

template <typename Output>
struct OutputResult {
  Output out;
};

template <typename Output>
constexpr OutputResult<Output> copy(const auto& range, Output output) {
  return {std::copy(std::begin(range), std::end(range), output)};
}

template <typename Output>
constexpr OutputResult<Output> transform(const auto& range, Output output, auto operation) {
  return {std::transform(std::begin(range), std::end(range), output, operation)};
}

constexpr void fill(auto&& range, const auto& value) {
  std::fill(std::begin(range), std::end(range), value);
}

constexpr bool all_of(const auto& range, auto predicate) {
  return std::all_of(std::begin(range), std::end(range), predicate);
}

constexpr auto find(auto&& range, const auto& value) {
  return std::find(std::begin(range), std::end(range), value);
}

template <typename Less = std::less<>, typename Key = identity>
constexpr auto lower_bound(auto&& range, const auto& value, Less before = {}, Key key = {}) {
  return std::partition_point(std::begin(range), std::end(range), [&](const auto& item) {
    return before(std::invoke(key, item), value);
  });
}

template <typename Less = std::less<>, typename Key = identity>
constexpr auto upper_bound(auto&& range, const auto& value, Less before = {}, Key key = {}) {
  return std::partition_point(std::begin(range), std::end(range), [&](const auto& item) {
    return !before(value, std::invoke(key, item));
  });
}

template <typename Less = std::less<>, typename Key = identity>
void sort(auto&& range, Less before = {}, Key key = {}) {
  std::sort(std::begin(range), std::end(range), [&](const auto& a, const auto& b) {
    return before(std::invoke(key, a), std::invoke(key, b));
  });
}

}  // namespace ranges
}  // namespace std
