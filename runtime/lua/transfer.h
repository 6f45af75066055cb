// One walk over the console's memory serves to size a snapshot, to write it and to read it back.
#pragma once

#include <cstddef>
#include <cstring>
#include <span>
#include <type_traits>

namespace cw::lua {

class Transfer {
 public:
  static Transfer counting() { return {nullptr, nullptr}; }
  static Transfer saving(std::byte* to) { return {to, nullptr}; }
  static Transfer loading(const std::byte* from) { return {nullptr, from}; }

  [[gnu::noinline]] void bytes(void* memory, size_t size) {
    if (size == 0) return;
    if (to_ != nullptr) std::memcpy(to_ + size_, memory, size);
    if (from_ != nullptr) std::memcpy(memory, from_ + size_, size);
    size_ += size;
  }

  template <typename Object>
  void object(Object& object) {
    static_assert(std::is_trivially_copyable_v<Object>);
    bytes(&object, sizeof object);
  }

  template <typename Object>
  void objects(std::span<Object> objects) {
    bytes(objects.data(), objects.size_bytes());
  }

  // Transfers by value, for a variable that optimises better if its address is never taken.
  template <typename Object>
  [[gnu::noinline]] Object value(Object value) {
    object(value);
    return value;
  }

  size_t size() const { return size_; }

 private:
  Transfer(std::byte* to, const std::byte* from) : to_(to), from_(from) {}

  std::byte* to_;
  const std::byte* from_;
  size_t size_ = 0;
};

}  // namespace cw::lua
