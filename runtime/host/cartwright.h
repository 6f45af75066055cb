/* Plays the cart that this program was built with. C99 and C++.
 *
 *   cw_config config = {sizeof config};
 *   cw_start(&config);
 *   for (;;) {                                  60 times a second
 *     cw_set_buttons(0, buttons);
 *     if (cw_tick() & CW_NEW_PICTURE) cw_read_pixels(pixels);
 *     count = cw_read_samples(samples);
 *   }
 *   cw_stop();
 *
 * There is one console to a process; make every call from one thread. It uses no threads, files,
 * signals or executable memory of its own, and renders only what is read. Text is UTF-8.
 */
#ifndef CARTWRIGHT_H
#define CARTWRIGHT_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
  CW_SCREEN_SIDE = 128,
  CW_SCREEN_PIXELS = 128 * 128,
  CW_SCREEN_BYTES = 128 * 64, /* Screen memory: two pixels a byte. */
  CW_TICK_RATE = 60,
  CW_SAMPLE_RATE = 22050,
  CW_MAX_TICK_SAMPLES = 368,
  CW_PLAYERS = 8,
  CW_GPIO_SIZE = 128
};

/* Starting and stopping ------------------------------------------------------------------------ */

/* For each setting, 0 means what the cart was built with. */
enum { CW_CPU_SMOOTH = 1, CW_CPU_CONSOLE = 2 };
enum { CW_SCREEN_BLANK = 1, CW_SCREEN_BOOT = 2 };

enum {
  CW_OFFER_SHUTDOWN = 1, /* The pause menu has an entry that leads to CW_QUIT. */
  CW_REPRODUCIBLE = 2,   /* stat(0) and stat(99), which differ between targets, are constant. */
  CW_OFFER_OPTIONS = 4   /* The pause menu has "options" in place of its sound switch. */
};

enum { CW_WARNING = 1, CW_ERROR = 2 };
enum { CW_FILE_FAILED = -1, CW_FILE_MISSING = 0, CW_FILE_OK = 1 };

/* Zero is a good value for every field but `size`. Later versions only add fields at the end.
 * Callbacks run inside the calls below, on the caller's own stack, and must not call cw_start,
 * cw_stop or cw_tick. */
typedef struct cw_config {
  uint32_t size; /* sizeof(cw_config) */
  uint32_t flags;
  uint32_t seed;       /* The bits of a 16.16 number, as given to srand(). */
  uint32_t memory_mib; /* The cap on the cart's heap and stacks. */
  uint32_t cpu;
  uint32_t screen;              /* What the screen holds at the start, */
  const uint8_t* screen_memory; /* unless this gives its CW_SCREEN_BYTES. */
  const char* parameter;        /* stat(6) */

  void* user; /* Passed to each callback. */
  /* The cart's standard output (printh and serial), and its standard input. */
  void (*print)(void* user, const char* bytes, size_t size);
  size_t (*read_input)(void* user, uint8_t* bytes, size_t capacity);
  /* A message for the user. CW_ERROR is the runtime error that stopped the cart. */
  void (*report)(void* user, int severity, const char* message);
  /* Saves. A path is made of a-z, 0-9, '_', '-' and '.', with at most one folder before it.
   * `read_file` points `*bytes` at contents that must last until the next callback. `write_file`
   * appends, or replaces the file in one step. Without them, saves last until cw_stop. */
  int (*read_file)(void* user, const char* path, const void** bytes, size_t* size);
  int (*write_file)(void* user, const char* path, const void* bytes, size_t size, int append);
  /* An extcmd() that is the host's business, such as "set_title", with its first argument or "".
   * printh(text, "@clip") arrives as "set_clipboard". */
  void (*command)(void* user, const char* name, const char* argument);

  /* With these, the library takes no memory but its statics and this block, which it keeps until
   * cw_stop. Without them it calls malloc, where there is an operating system. A block too small to
   * start in is reported, with the size needed, and cw_tick then returns CW_FAILED. */
  void* arena;
  size_t arena_size;

  /* stat(102), for a host in a web page: the name of the site. Without it, that is the number 0. */
  const char* site;
} cw_config;

/* Switches the console on, or off and on again. The cart's first line runs in the first tick. */
void cw_start(const cw_config* config);
/* Writes what is unsaved and frees the cart's memory. */
void cw_stop(void);
/* Saves are written within half a second of console time. This writes them now. */
void cw_flush_saves(void);
/* Starts the present cart again at the next tick, as "reset cart" does. */
void cw_reset(void);
/* Leaves the pause menu, if it is open, as "continue" does. */
void cw_close_menu(void);
/* Sets the pause menu's sound switch. */
void cw_set_muted(int muted);

/* Running -------------------------------------------------------------------------------------- */

enum {
  CW_NEW_PICTURE = 1,
  CW_MID_FRAME = 2,      /* The next tick will only let time pass. */
  CW_PAUSED = 4,         /* The pause menu is open. */
  CW_FINISHED = 8,       /* The cart has ended. Ticks still play its sound and serve the menu. */
  CW_FAILED = 16,        /* The same, after a runtime error. */
  CW_QUIT = 32,          /* The cart or the user asked to close the program. */
  CW_USES_MOUSE = 64,    /* The cart reads the mouse and keyboard, and draws its own pointer. */
  CW_LOCKS_MOUSE = 128,  /* It wants the pointer captured. */
  CW_MUTED = 256,        /* The pause menu's sound switch is off, and the samples are silence. */
  CW_WANTS_OPTIONS = 512 /* "options" was chosen in this tick. The pause menu stays open. */
};

/* Runs 1/60 s of console time, and returns the flags above. It returns even if the cart loops. */
uint32_t cw_tick(void);

/* The picture last shown, row by row: CW_SCREEN_PIXELS of 0x00rrggbb, or of display colours, which
 * are 0-15 and 128-143. */
void cw_read_pixels(uint32_t* pixels);
void cw_read_colours(uint8_t* colours);
/* CW_SCREEN_SIDE display colours of the row `y`, from 0, for a host with no frame buffer. */
void cw_read_row(int y, uint8_t* colours);
uint32_t cw_colour_to_rgb(uint8_t colour);

/* What stat(1) was when the last picture was shown, as the bits of a 16.16 number. */
uint32_t cw_cpu_load(void);

/* How far into the arena the cart has reached since cw_start, in bytes, or 0 if there is none. */
size_t cw_arena_peak(void);

/* Writes the last tick's mono samples, once, and returns their number: 367 or 368. */
size_t cw_read_samples(int16_t* samples);

/* CW_GPIO_SIZE bytes, the cart's 0x5f80 onward, to read and write between ticks. */
uint8_t* cw_gpio(void);

/* Snapshots ------------------------------------------------------------------------------------ */

/* A snapshot is the whole console: the cart, its coroutines, RAM, sound and held buttons. It is
 * good only in the process that took it, and with the same arena if there was one. It does not hold
 * the callbacks, or files already written. Make these calls between ticks, and not from a callback.
 */

/* The bytes that a snapshot needs now, which change with the memory that the cart uses. */
size_t cw_snapshot_size(void);
/* Returns 1, or 0 if it does not fit. */
int cw_snapshot(void* to, size_t capacity);
/* Returns 1, or 0 and changes nothing if the snapshot is damaged or not usable by this process.
 * `size` may be more than the snapshot's own. */
int cw_restore(const void* from, size_t size);

/* Input ---------------------------------------------------------------------------------------- */

enum { CW_LEFT = 1, CW_RIGHT = 2, CW_UP = 4, CW_DOWN = 8, CW_O = 16, CW_X = 32, CW_PAUSE = 64 };
enum { CW_MOUSE_LEFT = 1, CW_MOUSE_RIGHT = 2, CW_MOUSE_MIDDLE = 4 };
enum { CW_DROP_FILE = 0x800, CW_DROP_IMAGE = 0x802 };

/* Buttons stay as set. A press that ends before the cart looks is still seen. */
void cw_set_buttons(int player, uint32_t buttons);
/* The position is in screen pixels, the movement in the host's. The wheel is positive upward. */
void cw_set_mouse(int x, int y, uint32_t buttons);
void cw_move_mouse(int right, int down, int wheel);
/* A USB keyboard usage number, which is also SDL's scancode: A is 4. */
void cw_set_key(int scancode, int down);
/* Typed characters, with "\r", "\b" and "\t" for Enter, Backspace and Tab. */
void cw_type(const char* text);
/* What stat(4) returns. Call it only when the user pastes. */
void cw_paste(const char* text);
/* Bytes for the cart to read from that serial channel. */
void cw_drop(int channel, const void* bytes, size_t size);
/* The date runs on with the ticks from here. Until it is set, it starts at 2020-01-01 UTC. */
void cw_set_date(int64_t unix_seconds, int32_t utc_offset_seconds);

/* About the cart; these need no cw_start ------------------------------------------------------- */

const char* cw_title(void);
/* CW_SCREEN_PIXELS display colours, or NULL if the cart has no label. */
const uint8_t* cw_label(void);

#ifdef __cplusplus
}
#endif

#endif
