#include "compiler/toolchain/threads.h"

#include <llvm/Support/Threading.h>
#include <llvm/Support/thread.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <optional>
#include <vector>

namespace cw::toolchain {

void on_every_core(size_t count, const std::function<void(size_t index)>& work) {
  // Clang recurses as deeply as a cart's code nests.
  constexpr std::optional<unsigned> kStackBytes = 512U << 20;
  std::atomic<size_t> next = 0;
  const auto take_turns = [&] {
    for (size_t index = next++; index < count; index = next++) {
      work(index);
    }
  };

  const size_t cores = llvm::hardware_concurrency().compute_thread_count();
  std::vector<std::future<void>> outcomes;
  std::vector<llvm::thread> threads;
  while (threads.size() < std::min(cores, count)) {
    std::packaged_task<void()> task(take_turns);
    outcomes.push_back(task.get_future());
    threads.emplace_back(kStackBytes, std::move(task));
  }
  std::ranges::for_each(threads, &llvm::thread::join);
  std::ranges::for_each(outcomes, &std::future<void>::get);
}

}  // namespace cw::toolchain
