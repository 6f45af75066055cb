#include "runtime/lua/numerals.h"

#include <algorithm>
#include <bit>

namespace cw::lua {
namespace {

constexpr std::string_view kBlanks = " \t\n\v\f\r";
// Any non-zero digit this far left of the point is beyond 64 bits, where the console saturates.
constexpr int kSaturatingPlace = 19;

struct Digits {
  std::string_view whole;
  std::string_view fraction;

  int64_t size() const { return static_cast<int64_t>(whole.size() + fraction.size()); }

  uint32_t at(int64_t index) const {
    if (index < 0 || index >= size()) return 0;
    const auto place = static_cast<size_t>(index);
    return hex_digit(place < whole.size() ? whole[place] : fraction[place - whole.size()])
        .value_or(0);
  }
};

bool take(std::string_view& text, std::string_view any_of) {
  if (text.empty() || any_of.find(text.front()) == std::string_view::npos) return false;
  text.remove_prefix(1);
  return true;
}

// Returns whether the sign was a minus.
bool take_sign(std::string_view& text) { return !take(text, "+") && take(text, "-"); }

std::string_view take_digits(std::string_view& text, uint32_t base) {
  size_t count = 0;
  while (count < text.size() && hex_digit(text[count]).value_or(base) < base) {
    ++count;
  }
  std::string_view digits = text;
  digits.remove_suffix(text.size() - count);
  text.remove_prefix(count);
  return digits;
}

uint32_t take_base(std::string_view& text) {
  std::string_view rest = text;
  if (!take(rest, "0")) return 10;
  const uint32_t base = take(rest, "xX") ? 16 : take(rest, "bB") ? 2 : 10;
  if (base != 10) text = rest;
  return base;
}

std::optional<int64_t> take_exponent(std::string_view& text) {
  constexpr int64_t kLargest = 9999;
  const bool negative = take_sign(text);
  const std::string_view digits = take_digits(text, 10);
  if (digits.empty()) return std::nullopt;
  int64_t exponent = 0;
  for (const char digit : digits) {
    exponent = std::min(exponent * 10 + (digit - '0'), kLargest);
  }
  return negative ? -exponent : exponent;
}

// The fast path for an integer, which is what `split` mostly meets.
std::optional<Fixed> parse_plain_digits(std::string_view text) {
  constexpr size_t kMostDigits = 9;
  const bool negative = text.starts_with('-');
  if (negative) text.remove_prefix(1);
  if (text.empty() || text.size() > kMostDigits) return std::nullopt;
  int32_t whole = 0;
  for (const char digit : text) {
    if (digit < '0' || digit > '9') return std::nullopt;
    whole = whole * 10 + (digit - '0');
  }
  return Fixed(negative ? -whole : whole);
}

// `point` digits stand before the point.
Fixed magnitude(const Digits& digits, int64_t point, uint32_t base) {
  uint32_t whole = 0;
  for (int64_t i = 0; i < point; ++i) {
    if (base == 10 && digits.at(i) != 0 && point - i > kSaturatingPlace) return Fixed::from_raw(-1);
    whole = whole * base + digits.at(i);
  }
  uint32_t fraction = 0;
  for (int64_t i = digits.size() - 1; i >= point; --i) {
    fraction = (fraction + digits.at(i) * Fixed::kOne) / base;
  }
  return Fixed::from_raw(whole << Fixed::kFractionBits | fraction);
}

// For at most five digits. It has no branch, since their number is seldom predictable.
TextStart digits_of(uint32_t whole) {
  constexpr size_t kMostDigits = 5;
  constexpr uint64_t kZeros = 0x3030303030;
  // Each half has two digits, and both are divided by ten at once.
  const uint32_t pairs = (whole / 100 - whole / 10000 * 100) | whole % 100 << 16;
  const uint32_t tens = pairs * 103 >> 10 & 0x000f000f;
  const uint64_t last_four = tens | (pairs - tens * 10) << kByteBits;
  const uint64_t digits = whole / 10000 | last_four << kByteBits;
  constexpr uint64_t kInLastDigit = uint64_t{1} << ((kMostDigits - 1) * kByteBits);
  const size_t leading_zeros = std::countr_zero(digits | kInLastDigit) / kByteBits;
  return {(digits | kZeros) >> (leading_zeros * kByteBits), kMostDigits - leading_zeros};
}

[[gnu::noinline]] TextStart start_of_fraction(Fixed number) {
  const Numeral numeral(number);
  char padded[2 * kWordSize] = {};
  std::ranges::copy(numeral.text(), padded);
  return {word_at({padded, sizeof padded}, 0), numeral.text().size()};
}

}  // namespace

Numeral::Numeral(Fixed number) {
  constexpr uint32_t kNegligible = 6;  // A fraction this near a whole number is not shown.
  const uint32_t size = magnitude_of(number);
  const uint32_t fraction = size & Fixed::kFractionMask;
  uint32_t whole = size >> Fixed::kFractionBits;
  if (fraction >= Fixed::kOne - kNegligible) {
    ++whole;
  } else if (fraction > kNegligible) {
    uint32_t decimals = (fraction * 10000 + Fixed::kOne / 2) >> Fixed::kFractionBits;
    for (int place = 0; place < 4; ++place, decimals /= 10) {
      if (decimals % 10 != 0 || start_ != kLongest) prepend(static_cast<char>('0' + decimals % 10));
    }
    prepend('.');
  }
  do {
    prepend(static_cast<char>('0' + whole % 10));
    whole /= 10;
  } while (whole != 0);
  if (number.raw() < 0) prepend('-');
}

TextStart Numeral::start_of(Fixed number) {
  if (!number.is_whole()) return start_of_fraction(number);
  const TextStart digits = digits_of(magnitude_of(number) >> Fixed::kFractionBits);
  if (number.raw() >= 0) return digits;
  return {digits.word << kByteBits | '-', digits.size + 1};
}

std::optional<uint32_t> hex_digit(char character) {
  if (character >= '0' && character <= '9') return character - '0';
  if (character >= 'a' && character <= 'f') return character - 'a' + 10;
  if (character >= 'A' && character <= 'F') return character - 'A' + 10;
  return std::nullopt;
}

std::optional<Fixed> parse_number(std::string_view text) {
  if (text.empty() || text.front() > '9') return std::nullopt;  // This rejects most words.
  if (const std::optional<Fixed> whole = parse_plain_digits(text)) return whole;
  while (take(text, kBlanks)) {
  }
  const bool negative = take_sign(text);
  const uint32_t base = take_base(text);
  Digits digits;
  digits.whole = take_digits(text, base);
  if (take(text, ".")) digits.fraction = take_digits(text, base);
  if (digits.size() == 0) return std::nullopt;

  auto point = static_cast<int64_t>(digits.whole.size());
  if (base == 10 && take(text, "eE")) {
    const std::optional<int64_t> exponent = take_exponent(text);
    if (!exponent) return std::nullopt;
    point += *exponent;
  }
  if (text.find_first_not_of(kBlanks) != std::string_view::npos) return std::nullopt;
  const Fixed size = magnitude(digits, point, base);
  return negative ? -size : size;
}

}  // namespace cw::lua
