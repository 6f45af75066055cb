// Stresses fixed-point multiplies in a tight loop: the Mandelbrot set.
#include "port.h"

constexpr int kMaxIter = 48;

static int escape(Fix cr, Fix ci) {
  Fix x, y, xx, yy;
  int n = 0;
  for (; n < kMaxIter && xx + yy < 4; n++) {
    y = x * 2 * y + ci;
    x = xx - yy + cr;
    xx = x * x, yy = y * y;
  }
  return n;
}

int main() {
  for (int frame = 1; frame <= 60; frame++) {
    Fix scale = Fix(8 + rand(32)) / 2048;
    Fix ox = Fix(rand(64)) / 128 - 1, oy = Fix(rand(64)) / 128;
    for (int py = 0; py < 128; py++) {
      int total = 0;
      for (int px = 0; px < 128; px++) {
        int n = escape(ox + scale * (px - 64), oy + scale * (py - 64));
        pset(px, py, n % 16);
        total += n;
      }
      mix(total);
    }
  }
  for (int i = 0; i < 8192; i++)
    mix(ram[kScreen + i]);
  report("mandel");
}
