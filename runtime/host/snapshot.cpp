#include "runtime/host/snapshot.h"

#include <cstring>

#include "runtime/lua/execution.h"
#include "runtime/lua/transfer.h"
#include "runtime/machine/state.h"
#include "runtime/machine/system/hash.h"

namespace cw::host {
namespace {

using lua::Transfer;

struct Header {
  uint64_t checksum;  // Of all that follows it.
  uint64_t size;
  uint64_t process;
  uint64_t regions;
};

// Identifies this process in its snapshots. It is zero until the first one.
uint64_t process_mark = 0;

// The processor's cycle counter, which differs from one process to the next; or zero if it has none
// that a program may read.
uint64_t read_clock() {
  uint64_t count = 0;
#if defined(__x86_64__)
  count = __builtin_ia32_rdtsc();
#elif defined(__aarch64__)
  asm volatile("mrs %0, cntvct_el0" : "=r"(count));
#endif
  return count;
}

uint64_t hash_of(std::span<const std::byte> bytes) {
  machine::Hash hash;
  hash.add(bytes.data(), bytes.size());
  return hash.value();
}

// The stack's address and the first snapshot are mixed in for machines where the clock reads zero.
uint64_t make_process_mark(std::span<const std::byte> contents) {
  const uint64_t parts[] = {read_clock(), reinterpret_cast<uintptr_t>(&contents),
                            hash_of(contents)};
  return hash_of(std::as_bytes(std::span(parts))) | 1;
}

void transfer_console(Scheduler& scheduler, Transfer& transfer) {
  transfer.object(scheduler);
  transfer.object(machine::state);
  transfer.bytes(machine::ram, machine::kRamSize);
  lua::transfer_state(transfer);
}

}  // namespace

size_t snapshot_size(Scheduler& scheduler) {
  Transfer counter = Transfer::counting();
  transfer_console(scheduler, counter);
  return sizeof(Header) + counter.size();
}

bool save_snapshot(Scheduler& scheduler, std::span<std::byte> to) {
  const size_t size = snapshot_size(scheduler);
  if (size > to.size()) return false;
  to = to.first(size);
  Transfer saver = Transfer::saving(to.data() + sizeof(Header));
  transfer_console(scheduler, saver);

  if (process_mark == 0) process_mark = make_process_mark(to.subspan(sizeof(Header)));
  Header header = {0, size, process_mark, lua::pages::pin_regions()};
  std::memcpy(to.data(), &header, sizeof header);
  header.checksum = hash_of(to.subspan(sizeof header.checksum));
  std::memcpy(to.data(), &header, sizeof header);
  return true;
}

bool restore_snapshot(Scheduler& scheduler, std::span<const std::byte> from) {
  Header header = {};
  if (from.size() < sizeof header) return false;
  std::memcpy(&header, from.data(), sizeof header);
  if (process_mark == 0 || header.process != process_mark) return false;
  if (header.size < sizeof header || header.size > from.size()) return false;
  from = from.first(static_cast<size_t>(header.size));
  if (header.checksum != hash_of(from.subspan(sizeof header.checksum))) return false;
  if (!lua::pages::still_has_regions(header.regions)) return false;

  Transfer loader = Transfer::loading(from.data() + sizeof header);
  transfer_console(scheduler, loader);
  return true;
}

}  // namespace cw::host
