/* A complete host: a window, sound and the keyboard, with SDL2. An argument limits the ticks. */
#include <SDL.h>
#include <cartwright.h>
#include <stdio.h>

static void print(void* user, const char* bytes, size_t size) { fwrite(bytes, 1, size, user); }

static void report(void* user, int severity, const char* message) {
  (void)user;
  fprintf(stderr, "%s%s\n", severity == CW_WARNING ? "warning: " : "", message);
}

static uint32_t read_buttons(void) {
  /* In the order of their bits, from CW_LEFT to CW_PAUSE. */
  static const SDL_Scancode keys[] = {SDL_SCANCODE_LEFT,  SDL_SCANCODE_RIGHT, SDL_SCANCODE_UP,
                                      SDL_SCANCODE_DOWN,  SDL_SCANCODE_Z,     SDL_SCANCODE_X,
                                      SDL_SCANCODE_RETURN};
  const Uint8* held = SDL_GetKeyboardState(NULL);
  uint32_t buttons = 0;
  for (size_t bit = 0; bit < SDL_arraysize(keys); ++bit)
    buttons |= held[keys[bit]] << bit;
  return buttons;
}

int main(int argc, char** argv) {
  const Uint64 last_tick = argc > 1 ? SDL_strtoull(argv[1], NULL, 10) : SDL_MAX_UINT64;
  SDL_Window* window;
  SDL_Renderer* renderer;
  if (SDL_Init(SDL_INIT_VIDEO) || SDL_CreateWindowAndRenderer(512, 512, 0, &window, &renderer)) {
    fprintf(stderr, "%s\n", SDL_GetError());
    return 2;
  }
  SDL_SetWindowTitle(window, cw_title());
  SDL_Texture* texture =
      SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                        CW_SCREEN_SIDE, CW_SCREEN_SIDE);
  SDL_InitSubSystem(SDL_INIT_AUDIO);
  const SDL_AudioSpec format = {
      .freq = CW_SAMPLE_RATE, .format = AUDIO_S16SYS, .channels = 1, .samples = 512};
  const SDL_AudioDeviceID speaker = SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0);
  SDL_PauseAudioDevice(speaker, 0);

  const cw_config config = {
      .size = sizeof config, .user = stdout, .print = print, .report = report};
  cw_start(&config);
  uint32_t flags = 0;
  const Uint64 start = SDL_GetTicks64();
  for (Uint64 tick = 0; tick < last_tick && !(flags & (CW_FAILED | CW_QUIT)); ++tick) {
    while (SDL_GetTicks64() < start + tick * 1000 / CW_TICK_RATE)
      SDL_Delay(1);
    SDL_PumpEvents();
    if (SDL_HasEvent(SDL_QUIT)) break;
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
    cw_set_buttons(0, read_buttons());
    flags = cw_tick();

    int16_t samples[CW_MAX_TICK_SAMPLES];
    SDL_QueueAudio(speaker, samples, cw_read_samples(samples) * sizeof *samples);
    if (flags & CW_NEW_PICTURE) {
      static uint32_t pixels[CW_SCREEN_PIXELS];
      cw_read_pixels(pixels);
      SDL_UpdateTexture(texture, NULL, pixels, CW_SCREEN_SIDE * sizeof *pixels);
      SDL_RenderCopy(renderer, texture, NULL, NULL);
      SDL_RenderPresent(renderer);
    }
  }
  cw_stop();
  SDL_Quit();
  return flags & CW_FAILED ? 1 : 0;
}
