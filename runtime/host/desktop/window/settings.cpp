#include "runtime/host/desktop/window/settings.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "runtime/host/desktop/window/sdl.h"

namespace cw::host {
namespace {

constexpr const char* kDeviceWords[kDeviceCount] = {"keys1", "keys2", "gamepad", "joystick"};
constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

using Words = std::vector<std::string_view>;

Words split(std::string_view text, std::string_view separators) {
  Words words;
  while (!text.empty()) {
    const size_t end = std::min(text.find_first_of(separators), text.size());
    if (end != 0) words.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return words;
}

std::optional<int> number_up_to(int most, std::string_view word) {
  int number = -1;
  const char* const first = &word.front();
  const char* const end = first + word.size();
  const bool is_whole_word = std::from_chars(first, end, number).ptr == end;
  return is_whole_word && number >= 0 && number <= most ? std::optional(number) : std::nullopt;
}

std::optional<int> place_in(std::span<const char* const> names, std::string_view word) {
  const auto found = std::find(names.begin(), names.end(), word);
  return found == names.end() ? std::nullopt : std::optional<int>(found - names.begin());
}

void read_binding(const Words& words, Bindings& bindings) {
  const std::optional<int> device = place_in(kDeviceWords, words[0]);
  const std::optional<int> button = place_in(kButtonNames, words[1]);
  if (!device || !button || words.size() < 3) return;
  Binding binding = {static_cast<Device>(*device), 0, static_cast<uint8_t>(1 << *button)};
  Bindings changed = bindings;
  std::erase_if(changed, [&](const Binding& each) {
    return each.device == binding.device && each.button == binding.button;
  });
  for (const std::string_view word : std::span(words).subspan(2)) {
    const std::optional<int> code = number_up_to(SDL_NUM_SCANCODES - 1, word);
    if (!code) return;
    binding.code = *code;
    changed.push_back(binding);
  }
  bindings = changed;
}

}  // namespace

Settings parse_settings(const std::string& text) {
  Settings settings;
  const size_t start = text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  for (const std::string_view line : split(std::string_view(text).substr(start), "\r\n")) {
    const Words words = split(line.substr(0, line.find('#')), " \t");
    if (words.size() < 2) continue;
    if (words[0] == "volume") {
      settings.volume = number_up_to(kFullVolume, words[1]).value_or(settings.volume);
    } else if (words[0] == "fullscreen") {
      settings.fullscreen = words[1] == "1";
    } else {
      read_binding(words, settings.bindings);
    }
  }
  return settings;
}

std::string format_settings(const Settings& settings) {
  std::string text = "volume " + std::to_string(settings.volume) + "\nfullscreen " +
                     (settings.fullscreen ? "1\n" : "0\n");
  for (int device = 0; device < kDeviceCount; ++device) {
    for (int button = 0; button < kButtonCount; ++button) {
      std::string codes;
      for (const Binding& each : settings.bindings) {
        if (each.device == static_cast<Device>(device) && each.button == 1 << button)
          codes += " " + std::to_string(each.code);
      }
      if (!codes.empty())
        text += std::string(kDeviceWords[device]) + " " + kButtonNames[button] + codes + "\n";
    }
  }
  return text;
}

}  // namespace cw::host
