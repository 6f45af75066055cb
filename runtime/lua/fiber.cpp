#include "runtime/lua/fiber.h"

#include <algorithm>
#include <new>

#include "runtime/lua/block.h"
#include "runtime/lua/error.h"
#include "runtime/lua/state.h"
#include "runtime/lua/switching.h"

namespace cw::lua {
namespace {

// Cache colouring: the tops of stacks of one size would compete for a few cache sets, so each top
// is moved down by its own number of cache lines.
constexpr size_t kColours = kSmallMachine ? 1 : 64;
constexpr size_t kOverhead = sizeof(Segment) + (kColours - 1) * kCacheLine;

constexpr size_t kLeastRoom = kSmallMachine ? 256 : 8192;
constexpr size_t kSmallestSegment = kSmallMachine ? 0 : size_t{32} << 10;

FiberState& fibers = state.cart.fibers;

size_t size_of(uint32_t doublings) {
  return Fiber::segment_size(fibers.reserve, kLeastRoom) << doublings;
}

Segment* make_segment(std::span<std::byte> memory) {
  const size_t colour = reinterpret_cast<uintptr_t>(memory.data()) / kPageSize * 0x9e3779b1U >> 16;
  std::byte* const end = memory.data() + memory.size() - colour % kColours * kCacheLine;
  auto* segment = new (end - sizeof(Segment)) Segment{};
  segment->memory = memory.data();
  return segment;
}

Segment* take_segment(size_t room) {
  uint32_t doublings = 0;
  size_t bytes = size_of(0);
  for (; bytes < fibers.reserve + room + kOverhead; bytes *= 2) {
    ++doublings;
  }
  heap::admit(bytes);
  Segment* segment = doublings < std::size(fibers.pool) ? fibers.pool[doublings] : nullptr;
  if (segment != nullptr) {
    fibers.pool[doublings] = segment->below;
  } else {
    std::byte* const memory = heap::take_pages(bytes, PageUse::kCart);
    if (memory == nullptr) return nullptr;
    segment = make_segment({memory, bytes});
    segment->doublings = doublings;
    segment->limit = reinterpret_cast<uintptr_t>(memory) + fibers.reserve;
  }
  state.cart.heap.stack_bytes += bytes;
  return segment;
}

void free_segment(Segment* segment) {
  fibers.last_resumed = &fibers.host_segment;
  segment->context.release();
  pages::give_back(segment->memory, size_of(segment->doublings));
}

void give_back(Segment* segment) {
  state.cart.heap.stack_bytes -= size_of(segment->doublings);
  if (segment->doublings >= std::size(fibers.pool)) {
    free_segment(segment);
    return;
  }
  segment->below = fibers.pool[segment->doublings];
  fibers.pool[segment->doublings] = segment;
}

void begin_segment() {
  fibers.running_segment->context.arrive();
  fibers.running_segment->job();
  arrange_switch(fibers.running_segment->below).make();
}

void give_job(Segment* segment, Job job, Segment* below) {
  segment->job = job;
  segment->below = below;
  segment->context.restart({segment->memory, reinterpret_cast<std::byte*>(segment)}, begin_segment);
}

}  // namespace

void Fiber::set_up(size_t reserve) {
  fibers.reserve = reserve;
  fibers.running = &fibers.host;
  fibers.running_segment = fibers.last_resumed = fibers.host.top_ = &fibers.host_segment;
}

size_t Fiber::segment_size(size_t reserve, size_t room) {
  return std::max(pages_for(reserve + room + kOverhead) * kPageSize, kSmallestSegment);
}

bool Fiber::prepare(Job job, size_t room) {
  top_ = take_segment(room);
  if (top_ != nullptr) give_job(top_, job, nullptr);
  return top_ != nullptr;
}

void Fiber::enter() { arrange_entry(*this).make(); }

void Fiber::release() {
  while (Segment* segment = top_) {
    top_ = segment->below;
    give_back(segment);
  }
}

void Fiber::run_on_fresh_segment(size_t room, Job job) {
  Fiber& fiber = running();
  Segment* segment = take_segment(room);
  if (segment == nullptr) raise_out_of_pages();
  give_job(segment, job, fiber.top_);
  fiber.top_ = segment;
  arrange_switch(segment).make();
  fiber.top_ = segment->below;
  give_back(segment);
}

void Fiber::run_on(std::span<std::byte> memory, Job job) {
  Segment* segment = make_segment(memory);
  give_job(segment, job, nullptr);
  arrange_switch(segment).make();
  segment->context.release();
}

Fiber& Fiber::host() { return fibers.host; }
Fiber& Fiber::running() { return *fibers.running; }

void Fiber::free_pool() {
  for (Segment*& pooled : fibers.pool) {
    while (Segment* segment = pooled) {
      pooled = segment->below;
      free_segment(segment);
    }
  }
}

}  // namespace cw::lua
