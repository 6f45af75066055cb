// Where the heap and the stacks get their memory. A port with its own allocator replaces pages.cpp.
#pragma once

#include <cstddef>

namespace cw::lua {

// `alignment` is a power of two. Returns null when there is no memory. It need not be zeroed.
void* allocate_pages(size_t bytes, size_t alignment);
void free_pages(void* pages, size_t alignment);

}  // namespace cw::lua
