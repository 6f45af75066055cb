// Stresses per-pixel pset with globals and and/or ternaries: a plasma.
#include "port.h"

static const std::vector<Fix> wave = make_wave();
static const int ramp[] = {0, 1, 2, 8, 14, 15, 7, 10, 9, 4, 3, 11, 12};

static void draw(int tick, int cx, int cy, Fix radius) {
  for (int y = 0; y < 128; y++) {
    Fix wy = wave[(y * 2 + tick) & 255], dy = abs(y - cy);
    for (int x = 0; x < 128; x++) {
      Fix dx = abs(x - cx), d = dx > dy ? dx + dy / 2 : dy + dx / 2;
      Fix v = wave[(x * 3 + tick * 2) & 255] + wy + wave[flr(d * 4 + tick) & 255];
      int c = flr(v * 2 + 6 + ((x + y) % 2 == 0 ? 0.5_f : 0));
      pset(x, y, d < radius ? ramp[c] : (x ^ y) & 8 ? c : 15 - c);
    }
  }
}

int main() {
  for (int frame = 1; frame <= 230; frame++) {
    int cx = 32 + rand(64), cy = 32 + rand(64), radius = 30 + rand(40);
    draw(frame % 256, cx, cy, radius);
    for (int i = 0; i < 128; i++)
      mix(pget(i, rand(128)));
  }
  for (int i = 0; i < 8192; i++)
    mix(ram[kScreen + i]);
  report("shader");
}
