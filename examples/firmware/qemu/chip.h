/* What board.c needs of the processor that QEMU emulates. */
#ifndef CHIP_H
#define CHIP_H

#include <stddef.h>
#include <stdint.h>

/* Asks QEMU to do one of the operations of Arm's semihosting specification. */
uintptr_t semihost(uintptr_t operation, const void* arguments);

/* Since the last call. */
uint32_t instructions_run(void);

/* From now on, interrupts the processor every few thousand instructions, and notes where it was. */
void start_sampling(void);
/* Those addresses since the last call. Like the save area, they are not counted as RAM. */
const uint32_t* take_samples(size_t* count);

/* The RAM that the statics and the stack leave. */
void* spare_ram(size_t* size);

/* CW_REMOTE_CAPACITY bytes that stand in for memory-mapped flash, and so are not counted as RAM. */
uint8_t* save_area(void);

/* Ends QEMU with that exit code. */
_Noreturn void power_off(int code);

#endif
