// A native stack that can be left and come back to: the one thing that a port must provide.
#pragma once

#include <cstddef>
#include <span>

namespace cw::lua {

class Context {
 public:
  // Stands for the thread's own stack until `allocate` is called.
  Context() = default;
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  // False when there is no memory.
  bool allocate(size_t stack_bytes);
  void free();

  // Forgets what was running here: the next switch to this context calls `entry`, which never
  // returns.
  void restart(void (*entry)());

  // Called on this context. Returns when something switches back to it.
  void switch_to(Context& target);

  size_t size() const { return size_; }
  // The stack grows down toward this.
  const std::byte* lowest_address() const { return stack_; }

  // Calls `visit` on all the memory where a context that is not running may keep pointers.
  void for_each_live_range(void (*visit)(std::span<const std::byte>)) const;

 private:
  friend struct ContextBackend;

  std::byte* stack_ = nullptr;
  size_t size_ = 0;
  void* saved_ = nullptr;  // What the context_*.cpp in use needs to come back here.
  void (*entry_)() = nullptr;
};

}  // namespace cw::lua
