#include "runtime/lua/execution.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "runtime/lua/block.h"
#include "runtime/lua/chunk.h"
#include "runtime/lua/collector.h"
#include "runtime/lua/safepoint.h"
#include "runtime/lua/stack.h"
#include "runtime/lua/string.h"
#include "runtime/lua/string_table.h"
#include "runtime/lua/transfer.h"

namespace cw::lua {
namespace {

// Small enough that the frames on it also fit a browser's own call stack.
constexpr size_t kCartStackRoom = kSmallMachine ? 2048 : size_t{96} << 10;
constexpr size_t kLeastMemoryLimit = size_t{384} * sanitizer::kStackScale << 10;

ExecutionState& execution = state.cart.execution;

// `part = {}` may build a temporary on the stack, which a small machine has no room for.
template <typename Part>
void clear(Part& part) {
  std::memset(static_cast<void*>(&part), 0, sizeof part);
}

void pause(Stop why) {
  const Frame* const frame = builtin_frame;
  execution.last_stop = why;
  execution.paused_fiber = &Fiber::running();
  Fiber::host().enter();
  builtin_frame = frame;
}

// On the cart's fiber, since even making the constants can run out of memory.
void run_chunk(void* /*nothing*/) {
  const Chunk& chunk = *running_chunk;
  string_table::add_literals();
  root(Root::kOutOfMemoryMessage) = String::from(kOutOfMemory);
  chunk.reset();
  if (collects_always()) request_safepoint();
  chunk.main(nullptr, nullptr, 0, nil, nil, nil);
  pause(Stop::kFinished);
}

}  // namespace

void power_on(std::span<std::byte> arena) {
  shut_down();
  clear(state);
  pages::open(arena);
}

void shut_down() {
  clear(state.cart);
  pages::close();
}

size_t least_arena_for(const Chunk& chunk) {
  // A segment may be nearly twice the size asked for, and a constant takes a cell or two.
  const size_t stack = 2 * Fiber::segment_size(2 * kRuntimeStack, kCartStackRoom);
  const size_t strings = 8 * sizeof(void*) * chunk.strings.size();
  const size_t constants = 2 * heap::kGranule * chunk.constants.size();
  const size_t environment = chunk.environment.empty() ? 0 : size_t{32} << 10;
  constexpr size_t kFirstBlocks = 12 * kPageSize;
  return pages::arena_size_for(stack + strings + constants + environment + kFirstBlocks);
}

void start(const Chunk& chunk, size_t memory_limit) {
  state.history.freed_bytes += heap::bytes_in_use();
  clear(state.cart);
  pages::give_back_carts_pages();
  withdraw_safepoint_request();
  running_chunk = &chunk;
  state.cart.single_bytes = chunk.single_bytes;
  std::ranges::fill(chunk.constants, nil);
  std::ranges::fill(chunk.globals, Global{});
  std::ranges::fill(chunk.environment, nil);

  const bool is_measured = prepare_stacks(chunk.measure_frames);
  const size_t stack = Fiber::segment_size(state.cart.fibers.reserve, kCartStackRoom);
  heap::set_limit(std::max({memory_limit, kLeastMemoryLimit, 4 * stack}));
  if (!is_measured || !execution.cart_fiber.prepare(Job(run_chunk), kCartStackRoom)) {
    execution.failure_report = "runtime error: out of memory";
    execution.last_stop = Stop::kFailed;
    return;
  }
  execution.paused_fiber = &execution.cart_fiber;
  execution.last_stop = Stop::kSuspended;
}

Stop resume() {
  if (execution.last_stop == Stop::kFinished || execution.last_stop == Stop::kFailed) {
    return execution.last_stop;
  }
  execution.paused_fiber->enter();
  while (const Job job = std::exchange(execution.host_job, {})) {
    job();
    execution.paused_fiber->enter();
  }
  return execution.last_stop;
}

void suspend() { pause(Stop::kSuspended); }

void run_on_host_stack(Job job) {
  if (running_chunk == nullptr || &Fiber::running() == &Fiber::host()) {
    job();
    return;
  }
  execution.host_job = job;
  pause(Stop::kSuspended);
}

void fail_cart(const char* report) {
  execution.failure_report = report;
  pause(Stop::kFailed);
  __builtin_unreachable();
}

const char* failure_report() { return execution.failure_report; }

CW_SLOW_PATH void reach_safepoint(Frame frame) {
  if (!collects_always()) withdraw_safepoint_request();
  if (collects_always() || heap::collection_wanted()) {
    heap::collect();
    if (heap::over_limit()) raise_out_of_memory(&frame);
  }
  if (deadline_passed()) pause(Stop::kOutOfCycles);
}

void transfer_state(Transfer& transfer) {
  transfer.object(state);
  if (const Chunk* chunk = running_chunk) {
    transfer.objects(chunk->constants);
    transfer.objects(chunk->globals);
    transfer.objects(chunk->environment);
    chunk->transfer_typed_globals(transfer);
  }
  pages::transfer(transfer);
}

}  // namespace cw::lua

#ifdef CW_ADDRESS_SANITIZER
// The collector finds locals only on the real stacks, so ASan must not move them to fake ones.
extern "C" const char* __asan_default_options() { return "detect_stack_use_after_return=0"; }
#endif
