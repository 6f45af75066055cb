/* What a board supplies to main.c. A port is one file that defines these. */
#ifndef BOARD_H
#define BOARD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "cartwright.h"

/* Sets up the hardware, and fills in `arena` and `arena_size` with the RAM that is left over. It
 * may also set `seed`, `report` to show errors, and `read_file` and `write_file` to keep saves in
 * flash. */
void board_start(cw_config* config);

/* Sleeps until the next sixtieth of a second. `flags` are the last tick's. Returns false when the
 * power is about to go. */
bool board_wait_for_tick(uint32_t flags);

/* CW_LEFT and the rest. */
uint32_t board_buttons(int player);

/* CW_SCREEN_SIDE display colours; cw_colour_to_rgb gives their values. Rows come in order. */
void board_show_row(int y, const uint8_t* colours);

/* Queues mono samples at CW_SAMPLE_RATE. */
void board_play(const int16_t* samples, size_t count);

#endif
