#include "runtime/machine/buffer.h"

#include <algorithm>
#include <cstring>

#include "runtime/lua/error.h"
#include "runtime/lua/heap.h"
#include "runtime/lua/p8scii.h"
#include "runtime/machine/short_text.h"
#include "runtime/machine/state.h"

namespace cw::machine {

// The bytes follow it.
struct alignas(std::max_align_t) BufferBlock {
  BufferBlock* next;
  size_t size;
};

namespace {

char* allocate(size_t capacity) {
  const size_t size = sizeof(BufferBlock) + capacity;
  if (size < capacity) return nullptr;
  auto* block = reinterpret_cast<BufferBlock*>(lua::heap::take_pages(size, lua::PageUse::kLasting));
  if (block == nullptr) return nullptr;
  *block = {.next = state.buffer_blocks, .size = size};
  state.buffer_blocks = block;
  return reinterpret_cast<char*>(block + 1);
}

void unlink_and_give_back(BufferBlock*& link) {
  BufferBlock* const block = link;
  link = block->next;
  lua::pages::give_back(block, block->size);
}

void deallocate(const char* data) {
  if (data == nullptr) return;
  BufferBlock** link = &state.buffer_blocks;
  while (reinterpret_cast<const char*>(*link + 1) != data) {
    link = &(*link)->next;
  }
  unlink_and_give_back(*link);
}

}  // namespace

bool Buffer::reserve(size_t capacity) {
  if (capacity <= capacity_) return true;
  capacity = std::max(capacity, capacity_ + capacity_ / 2);
  char* const data = allocate(capacity);
  if (data == nullptr) {
    state.ran_short = true;
    return false;
  }
  std::copy_n(data_, size_, data);
  deallocate(data_);
  data_ = data;
  capacity_ = capacity;
  return true;
}

bool Buffer::resize(size_t size) {
  if (!reserve(size)) return false;
  if (size > size_) std::fill(data_ + size_, data_ + size, 0);
  size_ = size;
  return true;
}

bool Buffer::append(std::string_view bytes) {
  if (!reserve(size_ + bytes.size())) return false;
  std::copy(bytes.begin(), bytes.end(), data_ + size_);
  size_ += bytes.size();
  return true;
}

bool Buffer::assign(std::string_view bytes) {
  if (!reserve(bytes.size())) return false;
  size_ = 0;
  return append(bytes);
}

bool Buffer::assign_as_p8scii(std::string_view utf8) {
  if (!reserve(utf8.size())) return false;
  for (size_ = 0; !utf8.empty(); ++size_) {
    const lua::DecodedGlyph decoded = lua::decode_glyph(utf8);
    data_[size_] = static_cast<char>(decoded.glyph);
    utf8.remove_prefix(decoded.size);
  }
  return true;
}

void Buffer::release() {
  deallocate(data_);
  *this = {};
}

bool ByteQueue::append(std::string_view bytes) {
  if (taken_ > 0) {
    std::memmove(bytes_.data(), bytes_.data() + taken_, size());
    bytes_.resize(size());
    taken_ = 0;
  }
  return bytes_.append(bytes);
}

std::string_view ByteQueue::take(size_t most) {
  const std::string_view bytes = first_part({bytes_.data() + taken_, size()}, most);
  taken_ += bytes.size();
  return bytes;
}

void ByteQueue::clear() {
  bytes_.release();
  taken_ = 0;
}

std::span<char> scratch(size_t size) {
  Buffer& buffer = state.scratch;
  if (buffer.size() < size) {
    buffer.release();
    if (!buffer.resize(size)) lua::raise_out_of_pages();
  }
  return {buffer.data(), size};
}

void release_all_buffers() {
  while (state.buffer_blocks != nullptr) {
    unlink_and_give_back(state.buffer_blocks);
  }
}

}  // namespace cw::machine
