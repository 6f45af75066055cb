// The parts of the machine's state that have no fixed size. A cart that uses none takes no memory.
//
// A buffer is a plain handle, so that the state can be copied: it frees nothing by itself, and two
// copies are the same buffer. Its memory outlasts the cart, and goes when the state is reset.
//
// An operation that finds no memory changes nothing, returns false and sets `State::ran_short`.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace cw::machine {

class Buffer {
 public:
  size_t size() const { return size_; }
  char* data() const { return data_; }
  std::string_view view() const { return {data_, size_}; }

  // New bytes are zero.
  bool resize(size_t size);
  // `bytes` must not lie in this buffer.
  bool append(std::string_view bytes);
  bool assign(std::string_view bytes);
  bool assign_as_p8scii(std::string_view utf8);
  void release();

 private:
  bool reserve(size_t capacity);

  char* data_ = nullptr;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

// Bytes that are read once, in order.
class ByteQueue {
 public:
  bool empty() const { return size() == 0; }
  size_t size() const { return bytes_.size() - taken_; }

  bool append(std::string_view bytes);
  // The view lasts until the queue is next changed.
  std::string_view take(size_t most);
  void clear();

 private:
  Buffer bytes_;
  size_t taken_ = 0;
};

// Working room for a builtin, good until the next call. Raises "out of memory" rather than fail.
std::span<char> scratch(size_t size);

// The header of a buffer's memory. All are on one list, so that resetting the state frees them all.
struct BufferBlock;
void release_all_buffers();

}  // namespace cw::machine
