#include "compiler/toolchain/threads.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

#include "compiler/toolchain/system.h"

namespace cw::toolchain {

void on_every_core(size_t count, const std::function<void(size_t index)>& work) {
  std::atomic<size_t> next = 0;
  std::vector<std::exception_ptr> failures(count);
  const auto take_turns = [&] {
    for (size_t index = next++; index < count; index = next++) {
      try {
        work(index);
      } catch (...) {
        failures[index] = std::current_exception();
        next = count;
      }
    }
  };
  const size_t cores = std::max(1U, std::thread::hardware_concurrency());
  run_on_large_stacks(std::min(cores, count), take_turns);
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace cw::toolchain
