/* What the firmware under an emulator and the remote player say to each other. C and C++.
 *
 * The player opens with a `cw_remote_start`. From then on the firmware sends messages, each a
 * `cw_remote_header` and `size` bytes, and the player answers those that ask for it. All numbers
 * are 32 bits and little-endian.
 */
#ifndef CARTWRIGHT_REMOTE_MESSAGES_H
#define CARTWRIGHT_REMOTE_MESSAGES_H

#include <stdint.h>

/* The last word of the firmware's command line, if a player is there. */
#define CW_REMOTE_FLAG "--remote"

/* The most that follows any header from the player. */
enum { CW_REMOTE_CAPACITY = 1 << 20 };

/* As in cw_config. The screen's bytes and the parameter's follow it. */
typedef struct cw_remote_start {
  uint32_t flags, seed, memory_mib, cpu, screen;
  uint32_t screen_size, parameter_size;
  uint32_t is_profiled;
} cw_remote_start;

typedef struct cw_remote_header {
  uint32_t kind;
  int32_t number;
  uint32_t size;
} cw_remote_header;

/* With their number and bytes, and then those of the answer. */
enum {
  CW_REMOTE_NAME,       /* -, a text that a later message goes with. */
  CW_REMOTE_TITLE,      /* -, the title. */
  CW_REMOTE_PRINT,      /* -, the output. */
  CW_REMOTE_REPORT,     /* The severity, the message. */
  CW_REMOTE_COMMAND,    /* -, the argument of the command that was named. */
  CW_REMOTE_ROW,        /* y, its colours. */
  CW_REMOTE_SAMPLES,    /* -, the samples. */
  CW_REMOTE_READ_INPUT, /* The capacity, -. Answer: -, the input. */
  CW_REMOTE_READ_FILE,  /* -, the path. Answer: the outcome, the contents. */
  CW_REMOTE_WRITE_FILE, /* Whether to append, the contents of the file named. Answer: the outcome.
                         */
  CW_REMOTE_COST,       /* The instructions that the tick took, -. */
  CW_REMOTE_PROFILE,    /* cw_arena_peak(), the addresses at which the tick was sampled. */
  CW_REMOTE_TICK_DONE   /* Its flags, -. Answer: whether to go on, a byte of buttons a player. */
};

/* The kinds of header from the player. The calls that are to be made before a tick come ahead of
 * the answer that starts it. Each has its arguments as three numbers, or as its bytes. */
enum {
  CW_REMOTE_ANSWER,
  CW_REMOTE_SET_MOUSE,
  CW_REMOTE_MOVE_MOUSE,
  CW_REMOTE_SET_KEY,
  CW_REMOTE_TYPE,
  CW_REMOTE_PASTE,
  CW_REMOTE_DROP, /* Its number is the channel. */
  CW_REMOTE_RESET
};

#endif
