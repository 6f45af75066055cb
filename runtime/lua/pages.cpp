#include "runtime/lua/pages.h"

#include <new>

namespace cw::lua {

void* allocate_pages(size_t bytes, size_t alignment) {
  return ::operator new(bytes, std::align_val_t{alignment}, std::nothrow);
}

void free_pages(void* pages, size_t alignment) {
  ::operator delete(pages, std::align_val_t{alignment});
}

}  // namespace cw::lua
