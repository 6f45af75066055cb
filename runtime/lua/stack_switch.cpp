// The two functions of context.h, for x86-64, AArch64, 32-bit ARM and Thumb, and RV32.
//
// Each processor has a `Saved`, which is what its switch leaves on a stack, from the lowest address
// up. To supply both functions yourself on one of these, define CW_OWN_STACK_SWITCH.
#if !defined(__EMSCRIPTEN__) && !defined(CW_OWN_STACK_SWITCH)

#include <cstdint>
#include <new>

#include "runtime/lua/context.h"

// Each object format has its own way to begin and end a function.
#if defined(__APPLE__)
#define CW_BEGIN                                                                \
  ".text\n.globl _cw_switch_stack\n.private_extern _cw_switch_stack\n.p2align " \
  "4\n_cw_switch_stack:\n"
#define CW_END ""
#elif defined(_WIN32)
#define CW_BEGIN ".text\n.globl cw_switch_stack\n.p2align 4\ncw_switch_stack:\n"
#define CW_END ""
#else
#define CW_BEGIN                                          \
  ".pushsection .text.cw_switch_stack,\"ax\",%progbits\n" \
  ".globl cw_switch_stack\n.hidden cw_switch_stack\n"     \
  ".type cw_switch_stack,%function\n.p2align 4\ncw_switch_stack:\n"
#define CW_END ".size cw_switch_stack,.-cw_switch_stack\n.popsection\n"
#endif

// clang-format off
#if defined(__x86_64__) && !defined(_WIN32)

struct Saved {
  uintptr_t registers[6];
  void (*resume)();
  uintptr_t no_caller;  // The entry finds this where its return address would be.
};

// It leaves by a jump, which the processor predicts from history. A return would always miss.
asm(CW_BEGIN R"(
  pushq %rbp; pushq %rbx; pushq %r12; pushq %r13; pushq %r14; pushq %r15
  movq %rsp, (%rdi)
  movq %rsi, %rsp
  popq %r15; popq %r14; popq %r13; popq %r12; popq %rbx; popq %rbp
  popq %rcx
  jmpq *%rcx
)" CW_END);

#elif defined(__x86_64__)

// Windows keeps the stack's bounds in the thread's information block, at %gs:8 and %gs:16.
#define CW_SAVES_BOUNDS
struct Saved {
  uintptr_t vectors[20];
  void* bottom;
  void* top;
  uintptr_t registers[8];
  void (*resume)();
  uintptr_t no_caller;
  uintptr_t home_of_arguments[4];
};

asm(CW_BEGIN R"(
  pushq %rbp; pushq %rbx; pushq %rdi; pushq %rsi; pushq %r12; pushq %r13; pushq %r14; pushq %r15
  pushq %gs:8; pushq %gs:16
  subq $160, %rsp
  .irp n, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
  movups %xmm\n, 16 * (\n - 6)(%rsp)
  .endr
  movq %rsp, (%rcx)
  movq %rdx, %rsp
  .irp n, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
  movups 16 * (\n - 6)(%rsp), %xmm\n
  .endr
  addq $160, %rsp
  popq %gs:16; popq %gs:8
  popq %r15; popq %r14; popq %r13; popq %r12; popq %rsi; popq %rdi; popq %rbx; popq %rbp
  popq %rcx
  jmpq *%rcx
)" CW_END);

#elif defined(__aarch64__) && !defined(_WIN32)

struct Saved {
  uintptr_t registers[19];
  void (*resume)();
};

// x18 belongs to the platform. A link register of zero ends a backtrace at the entry.
asm(CW_BEGIN R"(
  stp d8, d9, [sp, #-160]!
  stp d10, d11, [sp, #16]
  stp d12, d13, [sp, #32]
  stp d14, d15, [sp, #48]
  stp x19, x20, [sp, #64]
  stp x21, x22, [sp, #80]
  stp x23, x24, [sp, #96]
  stp x25, x26, [sp, #112]
  stp x27, x28, [sp, #128]
  stp x29, x30, [sp, #144]
  mov x9, sp
  str x9, [x0]
  mov sp, x1
  ldp d10, d11, [sp, #16]
  ldp d12, d13, [sp, #32]
  ldp d14, d15, [sp, #48]
  ldp x19, x20, [sp, #64]
  ldp x21, x22, [sp, #80]
  ldp x23, x24, [sp, #96]
  ldp x25, x26, [sp, #112]
  ldp x27, x28, [sp, #128]
  ldp x29, x9, [sp, #144]
  ldp d8, d9, [sp], #160
  mov x30, xzr
  ret x9
)" CW_END);

#elif defined(__arm__)

#if defined(__ARM_FP) || defined(__ARM_FEATURE_MVE)
#define CW_PUSH_FLOATS "vpush {d8-d15}\n"
#define CW_POP_FLOATS "vpop {d8-d15}\n"
constexpr int kFloatWords = 16;
#else
#define CW_PUSH_FLOATS ""
#define CW_POP_FLOATS ""
constexpr int kFloatWords = 0;
#endif

#ifdef __thumb__
#define CW_INSTRUCTION_SET ".syntax unified\n.thumb\n"
#else
#define CW_INSTRUCTION_SET ".syntax unified\n.arm\n"
#endif

struct Saved {
  uintptr_t registers[kFloatWords + 8];
  void (*resume)();
};

// The Cortex-M0 can push only the low registers, so the high ones go through those.
asm(CW_INSTRUCTION_SET CW_BEGIN R"(
  push {r4-r7, lr}
  mov r4, r8; mov r5, r9; mov r6, r10; mov r7, r11
  push {r4-r7}
)" CW_PUSH_FLOATS R"(
  mov r2, sp
  str r2, [r0]
  mov sp, r1
)" CW_POP_FLOATS R"(
  pop {r4-r7}
  mov r8, r4; mov r9, r5; mov r10, r6; mov r11, r7
  pop {r4-r7, pc}
)" CW_END);

#elif defined(__riscv) && __riscv_xlen == 32 && !defined(__riscv_32e)

#if defined(__riscv_float_abi_double)
#define CW_STORE_FLOAT "fsd fs\\n, 8 * \\n(sp)\n"
#define CW_LOAD_FLOAT "fld fs\\n, 8 * \\n(sp)\n"
#elif defined(__riscv_float_abi_single)
#define CW_STORE_FLOAT "fsw fs\\n, 8 * \\n(sp)\n"
#define CW_LOAD_FLOAT "flw fs\\n, 8 * \\n(sp)\n"
#else
#define CW_STORE_FLOAT ""
#define CW_LOAD_FLOAT ""
#endif

struct Saved {
  uintptr_t floats[24];
  uintptr_t registers[15];
  void (*resume)();
};

asm(CW_BEGIN R"(
  addi sp, sp, -160
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
  sw s\n, 96 + 4 * \n(sp)
)" CW_STORE_FLOAT R"(
  .endr
  sw ra, 156(sp)
  sw sp, 0(a0)
  mv sp, a1
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
  lw s\n, 96 + 4 * \n(sp)
)" CW_LOAD_FLOAT R"(
  .endr
  lw ra, 156(sp)
  addi sp, sp, 160
  ret
)" CW_END);

#else
#define CW_UNKNOWN_PROCESSOR
#endif
// clang-format on

#ifndef CW_UNKNOWN_PROCESSOR

void* cw_prepare_stack([[maybe_unused]] void* bottom, void* top, void (*entry)()) {
  auto* saved = new (static_cast<Saved*>(top) - 1) Saved{};
  saved->resume = entry;
#ifdef CW_SAVES_BOUNDS
  saved->bottom = bottom;
  saved->top = top;
#endif
  return saved;
}

#endif
#endif
