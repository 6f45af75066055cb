#include "runtime/lua/state.h"

#include <algorithm>
#include <string>
#include <utility>

#include "runtime/lua/block.h"
#include "runtime/lua/chunk.h"
#include "runtime/lua/collector.h"
#include "runtime/lua/coroutine.h"
#include "runtime/lua/fiber.h"
#include "runtime/lua/safepoint.h"
#include "runtime/lua/sanitizer.h"
#include "runtime/lua/string.h"
#include "runtime/lua/table.h"

namespace cw::lua {
namespace {

// Small enough that the frames on it also fit a browser's own call stack.
constexpr size_t kCartStackBytes = size_t{96} << 10;

// A build for testing collects at every poll, until its collections have covered this many bytes
// in all: thousands of polls, and yet an end for a cart that spins or recurses deeply.
#ifdef CW_COLLECT_AT_EVERY_POLL
constexpr size_t kStressBytes = size_t{1} << 30;
#else
constexpr size_t kStressBytes = 0;
#endif
size_t stressed_bytes = 0;

bool collects_at_every_poll() { return kStressBytes != 0 && stressed_bytes <= kStressBytes; }

Fiber cart_fiber;
Fiber* paused_fiber = nullptr;
Stop last_stop = Stop::kFinished;
Job host_job;
std::string report_of_failure;
uint32_t last_serial = 0;

void pause(Stop why) {
  const Frame* const frame = builtin_frame;
  last_stop = why;
  paused_fiber = &Fiber::running();
  Fiber::host().enter();
  builtin_frame = frame;
}

void make_strings(const Chunk& chunk) {
  String::reset_all();
  for (size_t i = 0; i < chunk.string_texts.size(); ++i) {
    String* string = String::from(chunk.string_texts[i]);
    if (i < chunk.name_count) string->set_name(static_cast<Name>(i));
    chunk.constants[i] = string;
  }
}

// On the cart's fiber, since even making the constants can run out of memory.
void run_chunk() {
  const Chunk& chunk = *running_chunk;
  make_strings(chunk);
  Shape::reset_all(chunk.name_count);
  chunk.reset();
  if (collects_at_every_poll()) request_safepoint();
  chunk.main(nullptr, nullptr, 0, nil, nil, nil);
  pause(Stop::kFinished);
}

}  // namespace

void shut_down() {
  release_all_coroutines();
  cart_fiber.release();
  Fiber::free_pool();
  heap::reset(0);
  forget_inherited_slots();
  for (Root* root = Root::first(); root != nullptr; root = root->next()) {
    root->set(nil);
  }
  withdraw_safepoint_request();
  last_stop = Stop::kFinished;
  last_serial = 0;
  builtin_frame = nullptr;
}

void start(const Chunk& chunk, size_t memory_limit) {
  shut_down();
  heap::reset(std::max(memory_limit, 4 * kCartStackBytes));
  running_chunk = &chunk;
  std::ranges::fill(chunk.constants, nil);
  std::ranges::fill(chunk.globals, Global{});
  std::ranges::fill(chunk.environment, nil);
  cart_fiber.prepare(run_chunk, kCartStackBytes);
  paused_fiber = &cart_fiber;
  last_stop = Stop::kSuspended;
}

Stop resume() {
  if (last_stop == Stop::kFinished || last_stop == Stop::kFailed) return last_stop;
  paused_fiber->enter();
  while (const Job job = std::exchange(host_job, {})) {
    job();
    paused_fiber->enter();
  }
  return last_stop;
}

void suspend() { pause(Stop::kSuspended); }

void run_on_host_stack(Job job) {
  if (&Fiber::running() == &Fiber::host()) {
    job();
    return;
  }
  host_job = job;
  pause(Stop::kSuspended);
}

void fail_cart(std::string_view report) {
  report_of_failure = report;
  pause(Stop::kFailed);
  __builtin_unreachable();
}

std::string_view failure_report() { return report_of_failure; }

void heap::collect() {
  on_host_stack([] { collect_garbage(cart_fiber); });
}

CW_SLOW_PATH void reach_safepoint(Frame frame) {
  if (collects_at_every_poll()) stressed_bytes += heap::bytes_with_stacks();
  if (!collects_at_every_poll()) withdraw_safepoint_request();
  if (collects_at_every_poll() || heap::collection_wanted()) {
    heap::collect();
    if (heap::over_limit()) raise_out_of_memory(&frame);
  }
  if (deadline_passed()) pause(Stop::kOutOfCycles);
}

uint32_t serial_number(Value object) {
  const auto assigned = [](uint32_t serial) { return serial != 0 ? serial : ++last_serial; };
  if (object.is_table()) return object.table()->serial_ = assigned(object.table()->serial_);
  uint32_t& serial = object.is_function() ? object.closure()->serial : object.coroutine()->serial;
  return serial = assigned(serial);
}

}  // namespace cw::lua

#ifdef CW_ADDRESS_SANITIZER
// The collector looks for locals on the real stacks.
extern "C" const char* __asan_default_options() { return "detect_stack_use_after_return=0"; }
#endif
