#include "runtime/host/remote/profile.h"

#include <map>
#include <vector>

#include "runtime/host/desktop/player.h"
#include "runtime/host/profiler/record_files.h"
#include "runtime/host/remote/console.h"

namespace cw::host {
namespace {

using profiler::DevicePictureRecord;
using profiler::DeviceSampleRecord;

class DeviceMeter {
 public:
  explicit DeviceMeter(profiler::Range range) : range_(range) {}

  // A picture's ticks are those that make it, and then those that only wait for the next frame.
  void add_tick(uint32_t flags, const TickCost& cost) {
    const bool shows_picture = (flags & CW_NEW_PICTURE) != 0;
    if (is_shown_ && (shows_picture || !is_mid_frame_)) {
      pictures_.emplace_back();
      is_shown_ = false;
    }
    is_shown_ = is_shown_ || shows_picture;
    is_mid_frame_ = (flags & CW_MID_FRAME) != 0;

    pictures_.back().instructions += cost.instructions;
    pictures_.back().arena_peak = static_cast<int64_t>(cost.arena_peak);
    if (range_.holds(std::ssize(pictures_))) {
      for (const uint32_t address : cost.sampled_addresses) {
        ++counts_[address];
      }
    }
  }

  void save_to(const std::string& folder) const {
    std::vector<DeviceSampleRecord> samples;
    samples.reserve(counts_.size());
    for (const auto& [address, count] : counts_) {
      samples.push_back({address, count});
    }
    profiler::save<DevicePictureRecord>(folder, pictures_);
    profiler::save<DeviceSampleRecord>(folder, samples);
  }

 private:
  profiler::Range range_;
  std::vector<DevicePictureRecord> pictures_;
  std::map<uint32_t, int64_t> counts_;  // By address.
  bool is_shown_ = true;                // The last of the pictures has been.
  bool is_mid_frame_ = false;
};

}  // namespace

int profile_firmware(const std::string& folder, const PlayerOptions& options) {
  DeviceMeter meter(profiler::read_request(folder).range);
  ask_for_profile();
  Player player(options);
  while (!player.done()) {
    const uint32_t flags = player.tick({});
    meter.add_tick(flags, last_tick_cost());
  }
  meter.save_to(folder);
  return player.finish();
}

}  // namespace cw::host
