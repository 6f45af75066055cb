/* Stands in for examples/firmware/qemu/mps2.c under qemu-user, for RV32 and for Apple's arm64. It
 * is also all the C library that there is, so a link fails if the cart's library wants any more. */
#include "examples/firmware/qemu/chip.h"

#include "runtime/host/remote/messages.h"

enum { kRamBytes = 512 << 20, kAlignment = 16, kPlatformRegisterChanged = 4 };

static _Alignas(kAlignment) uint8_t ram[kRamBytes];
static uint8_t saves[CW_REMOTE_CAPACITY];

int main(void);

#ifdef __APPLE__

/* Apple keeps x18 for itself. */
static const uintptr_t kPlatformRegister = 0x1818181818181818;

uintptr_t semihost(uintptr_t operation, const void* arguments) {
  register uintptr_t x0 __asm__("x0") = operation;
  register const void* x1 __asm__("x1") = arguments;
  __asm__ volatile("hlt 0xf000" : "+r"(x0) : "r"(x1) : "memory");
  return x0;
}

void start(void) {
  __asm__ volatile("mov x18, %0" : : "r"(kPlatformRegister));
  const int code = main();
  uintptr_t x18 = 0;
  __asm__ volatile("mov %0, x18" : "=r"(x18));
  power_off(x18 == kPlatformRegister ? code : kPlatformRegisterChanged);
}

/* An app gives no arena. */
void* spare_ram(size_t* size) {
  *size = 0;
  return NULL;
}

void* malloc(size_t size) {
  static size_t used;
  size = (size + kAlignment - 1) / kAlignment * kAlignment;
  if (size > kRamBytes - used) return NULL;
  used += size;
  return &ram[used - size];
}

void free(void* memory) {}

#else

uintptr_t semihost(uintptr_t operation, const void* arguments) {
  register uintptr_t a0 __asm__("a0") = operation;
  register const void* a1 __asm__("a1") = arguments;
  __asm__ volatile(
      ".balign 16\n.option push\n.option norvc\n"
      "slli zero, zero, 0x1f\nebreak\nsrai zero, zero, 7\n.option pop"
      : "+r"(a0)
      : "r"(a1)
      : "memory");
  return a0;
}

void start(void) { power_off(main()); }

void* spare_ram(size_t* size) {
  *size = sizeof ram;
  return ram;
}

#endif

uint32_t instructions_run(void) { return 0; }

void start_sampling(void) {}

const uint32_t* take_samples(size_t* count) {
  *count = 0;
  return NULL;
}

uint8_t* save_area(void) { return saves; }

void* memmove(void* to, const void* from, size_t size) {
  const int is_forwards = (uintptr_t)to < (uintptr_t)from;
  for (size_t i = 0; i < size; ++i) {
    const size_t at = is_forwards ? i : size - 1 - i;
    ((uint8_t*)to)[at] = ((const uint8_t*)from)[at];
  }
  return to;
}

void* memcpy(void* to, const void* from, size_t size) { return memmove(to, from, size); }

void* memset(void* to, int value, size_t size) {
  for (size_t i = 0; i < size; ++i) {
    ((uint8_t*)to)[i] = (uint8_t)value;
  }
  return to;
}

/* For Apple's machines, LLVM writes this for a memset of zero. */
void bzero(void* to, size_t size) { memset(to, 0, size); }

int memcmp(const void* left, const void* right, size_t size) {
  for (size_t i = 0; i < size; ++i) {
    const int difference = ((const uint8_t*)left)[i] - ((const uint8_t*)right)[i];
    if (difference != 0) return difference;
  }
  return 0;
}

void* memchr(const void* bytes, int value, size_t size) {
  for (const uint8_t* byte = bytes; size > 0; ++byte, --size) {
    if (*byte == (uint8_t)value) return (void*)byte;
  }
  return NULL;
}

size_t strlen(const char* text) { return (const char*)memchr(text, 0, SIZE_MAX) - text; }
