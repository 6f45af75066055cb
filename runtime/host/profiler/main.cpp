// The headless player that `cartwright bench` links a cart with. records.h says how it is called.
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <string>
#include <vector>

#include "runtime/host/common/fault.h"
#include "runtime/host/desktop/player.h"
#include "runtime/host/files/output_file.h"
#include "runtime/host/profiler/call_tree.h"
#include "runtime/host/profiler/sampler.h"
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

std::array<char, 16> hash_of_picture() {
  host::Picture picture;
  cw_read_colours(picture.data());
  machine::Hash hash;
  hash.add(picture.data(), picture.size());
  std::array<char, 16> digits = {};
  hash.hex().view().copy(digits.data(), digits.size());
  return digits;
}

// Turns the machine's running totals into a record for each picture.
class Meter {
 public:
  PictureRecord read(int64_t number) {
    const PictureRecord now = totals();
    const PictureRecord record = {
        .number = number,
        .cycles = now.cycles - last_.cycles,
        .system_cycles = now.system_cycles - last_.system_cycles,
        .budget = machine::kCyclesPerTick * machine::kTicksPerSecond / frame_clock.target_rate(),
        .native_ns = now.native_ns - last_.native_ns,
        .allocated_bytes = now.allocated_bytes - last_.allocated_bytes,
        .collections = now.collections - last_.collections};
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

std::vector<PictureRecord> play(host::Player& player) {
  constexpr uint32_t kEnded = CW_FINISHED | CW_FAILED | CW_QUIT;
  std::vector<PictureRecord> records;
  Meter meter;
  keep_samples(true);
  while (!player.done()) {
    const uint32_t flags = player.tick({});
    if ((flags & CW_NEW_PICTURE) == 0) continue;
    PictureRecord record = meter.read(std::ssize(records) + 1);
    record.was_flipped = frame_clock.overruns_since_flip() == 0 && (flags & kEnded) == 0;
    if (has_counted()) record.hash = hash_of_picture();
    records.push_back(record);
  }
  keep_samples(false);
  if (lua::cycles_spent() == 0) return records;  // The cart never started.
  if (const PictureRecord rest = meter.read(0); rest.cycles != 0) records.push_back(rest);
  return records;
}

template <typename Record>
void save(const std::string& folder, std::span<const Record> records) {
  host::OutputFile file(folder + "/" + Record::kFile);
  if (!records.empty()) file.write(records.data(), records.size_bytes());
  if (!file.commit()) throw host::Fault(file.failure());
}

int profile(const std::string& folder, int64_t sample_interval_ns,
            const host::PlayerOptions& options) {
  host::Player player(options);
  // Every run must take the same course, whichever build it is and whatever ran before.
  player.discard_writes();
  machine::session.constant_memory_stats = true;
  if (sample_interval_ns != 0) start_sampling(sample_interval_ns);

  save<PictureRecord>(folder, play(player));
  save<SampleRecord>(folder, samples());
  const Counts counts = finish_counting();
  save<NodeRecord>(folder, counts.nodes);
  save<PlaceRecord>(folder, counts.places);
  return player.finish();
}

}  // namespace
}  // namespace cw::profiler

int main(int argc, char** argv) {
  using namespace cw::host;
  constexpr int kOwnArguments = 2;
  if (argc <= kOwnArguments) return kCallAtFault;
  PlayerOptions options;
  if (const auto exit_code =
          parse_player_options(argc - kOwnArguments, argv + kOwnArguments, cw_title(), options)) {
    return *exit_code;
  }
  options.headless = true;
  try {
    return cw::profiler::profile(argv[1], std::stoll(argv[2]), options);
  } catch (const Fault& fault) {
    std::fprintf(stderr, "error: %s\n", fault.what());
    return kCallAtFault;
  }
}
