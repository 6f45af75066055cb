#include "runtime/host/replay/input_script.h"

#include <algorithm>
#include <charconv>

namespace cw::host {
namespace {

// In the order of the buttons' bits.
constexpr std::string_view kLetters = "lrudoxp";
constexpr std::string_view kCapitals = "LRUDOXP";
constexpr std::string_view kSpace = " \t";

std::string_view take_word(std::string_view& line) {
  line.remove_prefix(std::min(line.find_first_not_of(kSpace), line.size()));
  const std::string_view word = line.substr(0, line.find_first_of(kSpace));
  line.remove_prefix(word.size());
  return word;
}

// Lines end in LF, CRLF or CR.
std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(text.size(), 1));
  return line;
}

std::string quoted(std::string_view word) {
  std::string shown(word.substr(0, 20));
  const auto is_unprintable = [](char character) { return character < ' ' || character > '~'; };
  std::replace_if(shown.begin(), shown.end(), is_unprintable, '?');
  return "'" + shown + "'";
}

bool parse_buttons(std::string_view word, uint8_t& buttons) {
  if (word == "-") return true;
  for (const char letter : word) {
    const size_t bit = std::min(kLetters.find(letter), kCapitals.find(letter));
    if (bit == std::string_view::npos) return false;
    buttons |= 1 << bit;
  }
  return true;
}

}  // namespace

std::string format_input_change(const InputChange& change) {
  size_t columns = CW_PLAYERS;
  while (columns > 1 && change.buttons[columns - 1] == 0) {
    --columns;
  }
  std::string line = std::to_string(change.tick);
  for (size_t player = 0; player < columns; ++player) {
    line += change.buttons[player] == 0 ? " -" : " ";
    for (size_t bit = 0; bit < kLetters.size(); ++bit) {
      if ((change.buttons[player] >> bit & 1) != 0) line += kLetters[bit];
    }
  }
  return line + "\n";
}

std::string InputScript::parse(std::string_view text) {
  *this = {};
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    return "1: the file is UTF-16; save it as UTF-8";
  }
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());

  for (int64_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    const std::string fault = parse_line(line.substr(0, line.find('#')));
    if (!fault.empty()) return std::to_string(number) + ": " + fault;
  }
  return "";
}

std::string InputScript::parse_line(std::string_view line) {
  const std::string_view tick = take_word(line);
  if (tick.empty()) return "";

  InputChange change;
  const char* digits = &tick.front();
  const auto [parsed_to, error] = std::from_chars(digits, digits + tick.size(), change.tick);
  if (error != std::errc() || parsed_to != digits + tick.size() || change.tick < 0) {
    return "expected a tick number, not " + quoted(tick);
  }
  if (!changes_.empty() && change.tick < changes_.back().tick) {
    return "tick " + std::to_string(change.tick) + " comes after tick " +
           std::to_string(changes_.back().tick) + "; the lines must be in order";
  }

  size_t player = 0;
  for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
    if (player == CW_PLAYERS) return "there are more columns than the 8 players";
    if (!parse_buttons(word, change.buttons[player++])) {
      return "expected buttons (any of l r u d o x p, or - for none), not " + quoted(word);
    }
  }
  if (player == 0) return "expected buttons after the tick, or - for none";
  changes_.push_back(change);
  return "";
}

const PlayerButtons& InputScript::buttons_at(int64_t tick) {
  while (next_ < changes_.size() && changes_[next_].tick <= tick) {
    held_ = changes_[next_++].buttons;
  }
  return held_;
}

}  // namespace cw::host
