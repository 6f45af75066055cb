#include "runtime/host/profiler/sampler.h"

#ifdef __linux__
#include <unwind.h>
#endif

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <ctime>
#include <string>

#include "runtime/host/common/fault.h"

namespace cw::profiler {
namespace {

constexpr size_t kMostSamples = 100'000;
constexpr int64_t kNanosecondsPerSecond = 1'000'000'000;

SampleRecord buffer[kMostSamples];
std::atomic<size_t> sample_count = 0;
std::atomic<int64_t> current_picture = 0;

}  // namespace

void keep_samples_for(int64_t picture) { current_picture = picture; }

std::span<const SampleRecord> samples() { return {buffer, sample_count}; }

#ifdef __linux__

namespace {

struct Walk {
  SampleRecord& sample;
  size_t depth = 0;
};

_Unwind_Reason_Code note_frame(_Unwind_Context* frame, void* data) {
  Walk& walk = *static_cast<Walk*>(data);
  int was_interrupted = 0;
  const uintptr_t address = _Unwind_GetIPInfo(frame, &was_interrupted);
  if (walk.depth == 0 && was_interrupted == 0) return _URC_NO_REASON;  // The handler's own.
  if (address == 0) return _URC_END_OF_STACK;
  // A return address is just past its call, and may be on the next line.
  walk.sample.addresses[walk.depth++] = was_interrupted != 0 ? address : address - 1;
  return walk.depth == walk.sample.addresses.size() ? _URC_END_OF_STACK : _URC_NO_REASON;
}

void take_sample(int /*signal*/) {
  if (current_picture == 0 || sample_count == kMostSamples) return;
  Walk walk = {buffer[sample_count++]};
  walk.sample.picture = current_picture;
  _Unwind_Backtrace(note_frame, &walk);
}

}  // namespace

// On the wall clock, since timers on CPU time fire only at the kernel's tick.
void start_sampling(int64_t interval_ns) {
  struct sigaction action = {};
  action.sa_handler = take_sample;
  action.sa_flags = SA_ONSTACK | SA_RESTART;  // On the stack that catch_signals() set up.
  sigevent event = {};
  event.sigev_notify = SIGEV_SIGNAL;
  event.sigev_signo = SIGPROF;
  const timespec interval = {interval_ns / kNanosecondsPerSecond,
                             interval_ns % kNanosecondsPerSecond};
  const itimerspec schedule = {interval, interval};
  timer_t timer{};
  if (sigaction(SIGPROF, &action, nullptr) != 0 ||
      timer_create(CLOCK_MONOTONIC, &event, &timer) != 0 ||
      timer_settime(timer, 0, &schedule, nullptr) != 0) {
    throw host::Fault("cannot start sampling: " + std::string(std::strerror(errno)));
  }
}

#else

void start_sampling(int64_t /*interval_ns*/) { throw host::Fault("only Linux can be sampled"); }

#endif

}  // namespace cw::profiler
