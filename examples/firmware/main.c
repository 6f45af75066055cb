/* A whole port, but for the hardware. It has no frame buffer, no heap and no operating system. */
#include "board.h"

static void show_picture(void) {
  uint8_t colours[CW_SCREEN_SIDE];
  for (int y = 0; y < CW_SCREEN_SIDE; ++y) {
    cw_read_row(y, colours);
    board_show_row(y, colours);
  }
}

static void play_sound(void) {
  int16_t samples[CW_MAX_TICK_SAMPLES];
  board_play(samples, cw_read_samples(samples));
}

int main(void) {
  cw_config config = {.size = sizeof config};
  board_start(&config);
  cw_start(&config);
  show_picture();

  uint32_t flags = 0;
  while (board_wait_for_tick(flags)) {
    for (int player = 0; player < CW_PLAYERS; ++player) {
      cw_set_buttons(player, board_buttons(player));
    }
    flags = cw_tick();
    if (flags & CW_NEW_PICTURE) show_picture();
    play_sound();
  }
  cw_stop();
  return 0;
}
