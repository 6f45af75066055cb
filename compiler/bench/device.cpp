#include "compiler/bench/device.h"

#include <re2/re2.h>

#include <algorithm>
#include <map>

#include "compiler/bench/locator.h"

namespace cw::bench {
namespace {

constexpr double kMillion = 1e6;

// "machine::draw" for "void cw::machine::(anonymous namespace)::draw<Ink<4>>(int, int)".
std::string short_symbol(std::string symbol) {
  static const RE2 kNoise(R"(\(anonymous namespace\)::|cw::|<[^<>]*>)");
  static const RE2 kName(R"(([^\s(]+)(?:\(|$))");
  while (RE2::GlobalReplace(&symbol, kNoise, "") > 0) {
  }
  std::string name;
  return RE2::PartialMatch(symbol, kName, &name) ? name : "(unknown)";
}

double instructions_in(Range range, const DeviceRun& run) {
  int64_t total = 0;
  for (int64_t number = range.first;
       number <= std::min<int64_t>(range.last, std::ssize(run.pictures)); ++number) {
    total += run.pictures[number - 1].instructions;
  }
  return static_cast<double>(total);
}

void measure_speed(const Frames& frames, const DeviceRun& run, Device& device) {
  std::vector<double> counts;
  std::vector<double> rates;
  const std::vector<Frame> typical = frames.typical();
  for (const Frame& frame : typical) {
    counts.push_back(instructions_in(frame.pictures, run));
    rates.push_back(counts.back() / frame.seconds() / kMillion);
  }
  device.instructions = spread_of(counts);
  device.megahertz = spread_of(rates);
  if (counts.empty()) return;
  device.worst_frame = typical[std::ranges::max_element(counts) - counts.begin()].number();
}

Device::Function function_of(const Outline& outline, const Owner& owner) {
  if (owner.is_collector) return {"(garbage collection)", std::nullopt};
  if (owner.places.empty()) return {short_symbol(owner.symbol), std::nullopt};
  const Outline::Function& function =
      outline.functions[outline.places[owner.places.front()].function];
  return {function.name, outline.lines[outline.places[function.entry].line]};
}

void rank_functions(const Outline& outline, const Costs& costs, const DeviceEvidence& evidence,
                    Device& device) {
  for (const profiler::DeviceSampleRecord& sample : evidence.run.samples) {
    device.samples += sample.count;
  }
  Locator locator(outline, costs, evidence.firmware_path);
  std::map<std::string, Device::Function> found;
  for (const profiler::DeviceSampleRecord& sample : evidence.run.samples) {
    const Device::Function function = function_of(outline, locator.owner_of(sample.address));
    const std::string key = function.name + (function.line ? " " + function.line->where() : "");
    const double share = static_cast<double>(sample.count) / static_cast<double>(device.samples);
    found.try_emplace(key, function).first->second.instructions += share * device.instructions.mean;
  }
  for (const auto& [key, function] : found) {
    device.functions.push_back(function);
  }
  std::ranges::sort(device.functions, {}, [](const Device::Function& function) {
    return std::pair(-function.instructions, std::string_view(function.name));
  });
}

}  // namespace

Device measure_device(const Outline& outline, const Costs& costs, const Frames& frames,
                      const DeviceEvidence& evidence) {
  Device device;
  measure_speed(frames, evidence.run, device);
  rank_functions(outline, costs, evidence, device);

  const auto& pictures = evidence.run.pictures;
  device.flash_bytes = evidence.footprint.flash;
  device.static_ram_bytes = evidence.footprint.static_ram;
  device.ram_bytes = size_t{evidence.ram_kib} * 1024;
  // The arena's figure allows for the worst alignment, which a full one may not have needed.
  const size_t arena_peak = pictures.empty() ? 0 : pictures.back().arena_peak;
  device.peak_ram_bytes = std::min(device.static_ram_bytes + arena_peak, device.ram_bytes);
  return device;
}

}  // namespace cw::bench
