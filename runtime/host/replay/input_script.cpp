#include "runtime/host/replay/input_script.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace cw::host {
namespace {

// In the order of the buttons' bits.
constexpr std::string_view kLetters = "lrudoxp";
constexpr std::string_view kCapitals = "LRUDOXP";
constexpr std::string_view kSpace = " \t";

struct EventForm {
  std::string_view name;
  std::string_view usage;
  size_t numbers = 0;
  bool has_bytes = false;
};

// In the order of InputEvent::Kind.
constexpr EventForm kEventForms[] = {
    {"mouse", "mouse X Y BUTTONS", 3}, {"move", "move RIGHT DOWN WHEEL", 3},
    {"key", "key SCANCODE 1|0", 2},    {"type", "type TEXT", 0, true},
    {"paste", "paste TEXT", 0, true},  {"file", "file BYTES", 0, true},
    {"image", "image BYTES", 0, true}, {"reset", "reset"}};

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

template <typename Number>
bool parse_number(std::string_view word, Number& number, int base = 10) {
  const char* const digits = word.data();  // NOLINT(bugprone-suspicious-stringview-data-usage)
  const auto [parsed_to, error] = std::from_chars(digits, digits + word.size(), number, base);
  return error == std::errc() && parsed_to == digits + word.size();
}

// As in a URL, "%20" is the byte 0x20. Bytes thus make one word, with no comment in it.
std::string escaped(std::string_view bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string word;
  for (const uint8_t byte : bytes) {
    if (byte > ' ' && byte <= '~' && byte != '%' && byte != '#') {
      word += static_cast<char>(byte);
    } else {
      word += {'%', kDigits[byte / 16], kDigits[byte % 16]};
    }
  }
  return word;
}

bool parse_escaped(std::string_view word, std::string& bytes) {
  for (size_t i = 0; i < word.size(); ++i) {
    uint8_t byte = word[i];
    if (byte == '%') {
      if (i + 2 >= word.size() || !parse_number(word.substr(i + 1, 2), byte, 16)) return false;
      i += 2;
    }
    bytes += static_cast<char>(byte);
  }
  return true;
}

// `words` follow the event's name.
bool parse_event(const EventForm& form, std::string_view words, InputEvent& event) {
  event.kind = static_cast<InputEvent::Kind>(&form - kEventForms);
  for (size_t i = 0; i < form.numbers; ++i) {
    if (!parse_number(take_word(words), event.numbers[i])) return false;
  }
  if (form.has_bytes && !parse_escaped(take_word(words), event.bytes)) return false;
  return take_word(words).empty();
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

std::string format_input_event(int64_t tick, const InputEvent& event) {
  const EventForm& form = kEventForms[static_cast<size_t>(event.kind)];
  std::string line = std::to_string(tick) + " " + std::string(form.name);
  for (size_t i = 0; i < form.numbers; ++i) {
    line += " " + std::to_string(event.numbers[i]);
  }
  if (!event.bytes.empty()) line += " " + escaped(event.bytes);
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
  if (!parse_number(tick, change.tick) || change.tick < 0) {
    return "expected a tick number, not " + quoted(tick);
  }
  if (change.tick < last_tick_) {
    return "tick " + std::to_string(change.tick) + " comes after tick " +
           std::to_string(last_tick_) + "; the lines must be in order";
  }
  last_tick_ = change.tick;

  std::string_view after_name = line;
  const std::string_view name = take_word(after_name);
  for (const EventForm& form : kEventForms) {
    if (name != form.name) continue;
    events_.push_back({change.tick, {}});
    if (parse_event(form, after_name, events_.back().event)) return "";
    return "expected '" + std::string(form.usage) + "' after the tick";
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

InputEvents InputScript::take_events(int64_t tick) {
  InputEvents due;
  while (has_events(tick)) {
    due.push_back(std::move(events_[next_event_++].event));
  }
  return due;
}

}  // namespace cw::host
