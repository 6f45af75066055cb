// The headless player that `cartwright bench` links a cart with. records.h says how it is called.
#include <cstdio>
#include <cstring>
#include <ctime>
#include <string>
#include <vector>

#include "runtime/host/common/fault.h"
#include "runtime/host/common/png_file.h"
#include "runtime/host/desktop/player.h"
#include "runtime/host/profiler/call_tree.h"
#include "runtime/host/profiler/record_files.h"
#include "runtime/host/profiler/sampler.h"
#include "runtime/host/profiler/timeline.h"
#include "runtime/lua/cycles.h"
#include "runtime/lua/heap.h"
#include "runtime/machine/state.h"
#include "runtime/machine/system/hash.h"

namespace cw::profiler {
namespace {

using machine::frame_clock;

// Unlike the wall clock, it stands still while other programs have the processor.
int64_t processor_ns() {
  timespec now = {};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * int64_t{1'000'000'000} + now.tv_nsec;
}

host::Picture shown_picture() {
  host::Picture picture;
  cw_read_colours(picture.data());
  return picture;
}

uint64_t hash_of(const host::Picture& picture) {
  machine::Hash hash;
  hash.add(picture.data(), picture.size());
  return hash.value();
}

// Turns the machine's running totals into a record for each picture.
class Meter {
 public:
  PictureRecord read(int64_t number) {
    const PictureRecord now = totals();
    PictureRecord record = {
        .number = number,
        .cycles = now.cycles - last_.cycles,
        .system_cycles = now.system_cycles - last_.system_cycles,
        .budget = machine::kCyclesPerTick * machine::kTicksPerSecond / frame_clock.target_rate(),
        .native_ns = now.native_ns - last_.native_ns,
        .allocated_bytes = now.allocated_bytes - last_.allocated_bytes,
        .collections = now.collections - last_.collections};
    std::memcpy(record.pins.data(), cw_gpio(), sizeof record.pins);
    last_ = now;
    return record;
  }

 private:
  static PictureRecord totals() {
    const lua::History& heap = lua::state.history;
    return {.cycles = lua::cycles_spent(),
            .system_cycles = lua::system_cycles(),
            .native_ns = processor_ns(),
            .allocated_bytes = static_cast<int64_t>(heap.freed_bytes + lua::heap::bytes_in_use()),
            .collections = static_cast<int64_t>(heap.collections)};
  }

  PictureRecord last_ = totals();
};

class ProfiledRun {
 public:
  explicit ProfiledRun(const RequestRecord& request)
      : request_(request), timeline_(request.range, [this] { return screenshot(); }) {}

  void play(host::Player& player) {
    constexpr uint32_t kEnded = CW_FINISHED | CW_FAILED | CW_QUIT;
    if (request_.sample_interval_ns != 0) start_sampling(request_.sample_interval_ns);
    Meter meter;
    while (!player.done()) {
      keep_samples_for(request_.range.holds(next_number()) ? next_number() : 0);
      const uint32_t flags = player.tick({});
      if ((flags & CW_NEW_PICTURE) == 0) continue;
      PictureRecord record = meter.read(next_number());
      record.was_flipped = frame_clock.overruns_since_flip() == 0 && (flags & kEnded) == 0;
      add(record);
    }
    keep_samples_for(0);
    if (lua::cycles_spent() == 0) return;  // The cart never started.
    if (const PictureRecord rest = meter.read(0); rest.cycles != 0) add(rest);
  }

  void save_to(const std::string& folder) const {
    save<PictureRecord>(folder, pictures_);
    save<SampleRecord>(folder, samples());
    save<NodeRecord>(folder, call_tree());
    timeline_.save_to(folder);
  }

 private:
  int64_t next_number() const { return std::ssize(pictures_) + 1; }

  std::string screenshot() const {
    return request_.wants_screenshots ? host::encode_png(shown_picture(), /*scale=*/1) : "";
  }

  void add(PictureRecord record) {
    if (has_counted()) {
      record.hash = hash_of(shown_picture());
      timeline_.add(next_number(), record, take_tallies());
    }
    pictures_.push_back(record);
  }

  RequestRecord request_;
  std::vector<PictureRecord> pictures_;
  Timeline timeline_;
};

int profile(const std::string& folder, const host::PlayerOptions& options) {
  host::Player player(options);
  ProfiledRun run(read_request(folder));
  run.play(player);
  run.save_to(folder);
  return player.finish();
}

}  // namespace
}  // namespace cw::profiler

int main(int argc, char** argv) {
  using namespace cw::host;
  constexpr int kOwnArguments = 1;
  if (argc <= kOwnArguments) return kCallFault;
  PlayerOptions options;
  if (const auto exit_code =
          parse_player_options(argc - kOwnArguments, argv + kOwnArguments, cw_title(), options)) {
    return *exit_code;
  }
  options.headless = true;
  options.is_profiled = true;
  try {
    return cw::profiler::profile(argv[1], options);
  } catch (const Fault& fault) {
    std::fprintf(stderr, "error: %s\n", fault.what());
    return kCallFault;
  }
}
