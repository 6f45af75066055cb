#include "compiler/bench/native_time.h"

#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "compiler/toolchain/profiling.h"

namespace cw::bench {
namespace {

using Places = std::vector<uint32_t>;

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

struct Owner {
  Places places;  // Empty outside the cart's code.
  bool is_collector = false;
};

class Locator {
 public:
  Locator(const Outline& outline, const Costs& costs, const std::string& program_path)
      : outline_(outline), symboliser_(program_path) {
    for (uint32_t id = kMainLoop + 1; id < outline.places.size(); ++id) {
      if (costs.places[id].cycles <= 0) continue;
      const Outline::Place& place = outline.places[id];
      by_line_[place.line].push_back(id);
      by_function_[{outline.lines[place.line].file, function_of(id)}].push_back(id);
    }
  }

  const Owner& owner_of(const profiler::SampleRecord& sample) {
    for (const uint64_t address : sample.addresses) {
      if (address == 0) break;
      const auto [entry, is_new] = owners_.try_emplace(address);
      if (is_new) entry->second = look_up(address);
      if (entry->second.is_collector || !entry->second.places.empty()) return entry->second;
    }
    return nobody_;
  }

 private:
  ir::FunctionId function_of(uint32_t place) const {
    return outline_.functions[outline_.places[place].function].id;
  }

  Owner look_up(uint64_t address) {
    for (const toolchain::SourceLine& frame : symboliser_.lines_at(address)) {
      if (is_collector(frame.function)) return {{}, true};
      if (frame.file == kMainLoopFile) return {{kMainLoop}};
      if (Places places = places_at(frame); !places.empty()) return {std::move(places)};
    }
    return {};
  }

  Places places_at(const toolchain::SourceLine& frame) {
    const std::optional<ir::FunctionId> function = function_number(frame.function);
    const std::optional<uint32_t> line = outline_.find_line(frame.file, frame.line);
    if (line && by_line_.contains(*line)) {
      Places own = by_line_.at(*line);
      std::erase_if(own, [&](uint32_t place) { return function_of(place) != function; });
      return own.empty() ? by_line_.at(*line) : own;
    }
    if (!function) return {};
    // A later line of a long statement goes to its first. Code with no line goes to them all.
    const Places& whole = by_function_[{line ? outline_.lines[*line].file : frame.file, *function}];
    for (size_t i = whole.size(); line && i-- > 0;) {
      if (outline_.places[whole[i]].line < *line) return {whole[i]};
    }
    return whole;
  }

  const Outline& outline_;
  toolchain::Symboliser symboliser_;
  std::unordered_map<uint32_t, Places> by_line_;
  std::map<std::pair<std::string, ir::FunctionId>, Places> by_function_;
  std::unordered_map<uint64_t, Owner> owners_;
  Owner nobody_;
};

}  // namespace

Overheads share_native_time(const Outline& outline, const std::string& program_path,
                            std::span<const profiler::SampleRecord> samples, double total_ns,
                            Costs& costs) {
  Locator locator(outline, costs, program_path);
  const auto weight = [&](uint32_t place) {
    return static_cast<double>(std::max<int64_t>(costs.places[place].cycles, 1));
  };
  Overheads overheads;
  for (const profiler::SampleRecord& sample : samples) {
    const double sample_ns = total_ns / static_cast<double>(samples.size());
    const Owner& owner = locator.owner_of(sample);
    if (owner.places.empty()) {
      (owner.is_collector ? overheads.collection_ns : overheads.player_ns) += sample_ns;
    }
    double weights = 0;
    for (const uint32_t place : owner.places) {
      weights += weight(place);
    }
    for (const uint32_t place : owner.places) {
      costs.add_native_time(outline, place, sample_ns * weight(place) / weights);
    }
  }
  return overheads;
}

}  // namespace cw::bench
