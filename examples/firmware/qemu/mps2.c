/* Starts the Cortex-M7 of QEMU's mps2-an500 board. mps2.ld places the symbols below. */
#include <string.h>

#include "chip.h"

extern char stack_top[], data_in_flash[], data_start[], data_end[], statics_end[], ram_end[];
extern uint8_t save_area_start[];
extern void (*constructors_start[])(void), (*constructors_end[])(void);
extern volatile struct {
  uint32_t control, value, reload;
} timer;
extern volatile struct {
  uint32_t control, reload, value;
} system_tick;

enum { kMostSamples = 1 << 18 };
extern volatile struct {
  uint32_t count;
  uint32_t addresses[kMostSamples];
} sample_area;

/* The timer counts down at 25 MHz, and `-icount shift=0` makes an instruction last a nanosecond. */
enum { kInstructionsPerCount = 40 };
/* A prime, so that the samples seldom keep in step with a loop. */
enum { kCountsPerSample = 251 };
enum { kTickEnabled = 1, kTickInterrupts = 2, kTickOnProcessorClock = 4 };
enum { kWriteText = 0x04, kProcessorFault = 3 };

int main(void);

uintptr_t semihost(uintptr_t operation, const void* arguments) {
  register uintptr_t r0 __asm__("r0") = operation;
  register const void* r1 __asm__("r1") = arguments;
  __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
  return r0;
}

uint32_t instructions_run(void) {
  const uint32_t counts = UINT32_MAX - timer.value;
  timer.value = UINT32_MAX;
  return counts * kInstructionsPerCount;
}

void start_sampling(void) {
  sample_area.count = 0;
  system_tick.reload = kCountsPerSample - 1;
  system_tick.control = kTickEnabled | kTickInterrupts | kTickOnProcessorClock;
}

const uint32_t* take_samples(size_t* count) {
  *count = sample_area.count;
  sample_area.count = 0;
  return (const uint32_t*)sample_area.addresses;
}

__attribute__((used)) void note_sample(uint32_t address) {
  if (sample_area.count < kMostSamples) sample_area.addresses[sample_area.count++] = address;
}

/* The processor has pushed eight registers, and the seventh is where it was. */
__attribute__((naked)) static void on_system_tick(void) {
  __asm__("ldr r0, [sp, #24]\n b note_sample");
}

void* spare_ram(size_t* size) {
  *size = (uintptr_t)ram_end > (uintptr_t)statics_end ? ram_end - statics_end : 0;
  return statics_end;
}

uint8_t* save_area(void) { return save_area_start; }

void reset(void) {
  memcpy(data_start, data_in_flash, data_end - data_start);
  memset(data_end, 0, statics_end - data_end);
  for (void (**constructor)(void) = constructors_start; constructor != constructors_end;
       ++constructor) {
    (*constructor)();
  }
  timer.reload = UINT32_MAX;
  timer.control = 1;
  power_off(main());
}

static void fault(void) {
  semihost(kWriteText, "the processor faulted\n");
  power_off(kProcessorFault);
}

__attribute__((section(".vectors"), used)) static const struct {
  void* stack;
  void (*handlers[14])(void);
  void (*system_tick_handler)(void);
} kVectors = {stack_top, {reset, fault, fault}, on_system_tick};
