#include "compiler/bench/locator.h"

#include <re2/re2.h>

#include <optional>

namespace cw::bench {
namespace {

// What the emitter's #line directives call the built-in main loop.
constexpr std::string_view kMainLoopFile = "main loop";

// Each of these may end by jumping to the next, which takes it off the stack.
bool is_collector(const std::string& function) {
  static const RE2 kNames("lua::(collect_garbage|Collector::|heap::sweep)");
  return RE2::PartialMatch(function, kNames);
}

// The emitter ends a function's name with its number.
std::optional<ir::FunctionId> function_number(const std::string& name) {
  static const RE2 kSuffix(R"(_(\d+)(?:\(|$))");
  ir::FunctionId id = 0;
  return RE2::PartialMatch(name, kSuffix, &id) ? std::optional(id) : std::nullopt;
}

}  // namespace

Locator::Locator(const Outline& outline, const Costs& costs, const std::string& program_path)
    : outline_(outline), symboliser_(program_path) {
  for (uint32_t id = kMainLoop + 1; id < outline.places.size(); ++id) {
    if (costs.places[id].cycles <= 0) continue;
    const Outline::Place& place = outline.places[id];
    by_line_[place.line].push_back(id);
    by_function_[{outline.lines[place.line].file, function_of(id)}].push_back(id);
  }
}

const Owner& Locator::owner_of(uint64_t address) {
  const auto [entry, is_new] = owners_.try_emplace(address);
  if (is_new) entry->second = look_up(address);
  return entry->second;
}

ir::FunctionId Locator::function_of(uint32_t place) const {
  return outline_.functions[outline_.places[place].function].id;
}

Owner Locator::look_up(uint64_t address) {
  Owner outside;
  for (const toolchain::SourceLine& frame : symboliser_.lines_at(address)) {
    if (is_collector(frame.function)) return {{}, true};
    if (frame.file == kMainLoopFile) return {{kMainLoop}};
    if (Places places = places_at(frame); !places.empty()) return {std::move(places)};
    outside.symbol = frame.function;
  }
  return outside;
}

Locator::Places Locator::places_at(const toolchain::SourceLine& frame) {
  const std::optional<ir::FunctionId> function = function_number(frame.function);
  const std::optional<uint32_t> line = outline_.find_line(frame.file, frame.line);
  if (line && by_line_.contains(*line)) {
    Places own = by_line_.at(*line);
    std::erase_if(own, [&](uint32_t place) { return function_of(place) != function; });
    return own.empty() ? by_line_.at(*line) : own;
  }
  if (!function) return {};
  // A line that spent no cycles goes to the one before. Code with no line goes to them all.
  const Places& whole = by_function_[{line ? outline_.lines[*line].file : frame.file, *function}];
  for (size_t i = whole.size(); line && i-- > 0;) {
    if (outline_.places[whole[i]].line < *line) return {whole[i]};
  }
  return whole;
}

}  // namespace cw::bench
