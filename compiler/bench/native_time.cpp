#include "compiler/bench/native_time.h"

#include <algorithm>

#include "compiler/bench/locator.h"

namespace cw::bench {
namespace {

Owner innermost_owner(Locator& locator, const profiler::SampleRecord& record) {
  for (const uint64_t address : record.addresses) {
    if (address == 0) break;
    const Owner& owner = locator.owner_of(address);
    if (owner.is_collector || !owner.places.empty()) return owner;
  }
  return {};
}

}  // namespace

std::vector<Sample> locate_samples(const Outline& outline, const Costs& costs,
                                   const std::string& program_path,
                                   std::span<const profiler::SampleRecord> records) {
  Locator locator(outline, costs, program_path);
  const auto weight = [&](uint32_t place) {
    return static_cast<double>(std::max<int64_t>(costs.places[place].cycles, 1));
  };
  std::vector<Sample> samples;
  for (const profiler::SampleRecord& record : records) {
    const Owner owner = innermost_owner(locator, record);
    if (owner.places.empty()) {
      samples.push_back(
          {record.picture, owner.is_collector ? Sample::Kind::kCollection : Sample::Kind::kPlayer});
    }
    double weights = 0;
    for (const uint32_t place : owner.places) {
      weights += weight(place);
    }
    for (const uint32_t place : owner.places) {
      samples.push_back({record.picture, Sample::Kind::kCart, place, weight(place) / weights});
    }
  }
  return samples;
}

Overheads share_native_time(const Outline& outline, std::span<const Sample> samples, Range range,
                            double total_ns, Costs& costs) {
  double weights = 0;
  for (const Sample& sample : samples) {
    if (range.holds(sample.picture)) weights += sample.weight;
  }
  Overheads overheads;
  for (const Sample& sample : samples) {
    if (!range.holds(sample.picture)) continue;
    const double sample_ns = total_ns * sample.weight / weights;
    if (sample.kind == Sample::Kind::kCart) costs.add_native_time(outline, sample.place, sample_ns);
    if (sample.kind == Sample::Kind::kCollection) overheads.collection_ns += sample_ns;
    if (sample.kind == Sample::Kind::kPlayer) overheads.player_ns += sample_ns;
  }
  return overheads;
}

}  // namespace cw::bench
