// Stresses peek/poke: game of life over screen memory, two cells a byte.
#include "port.h"

static void step() {
  for (int y = 0; y < 128; y++) {
    const uint8_t* up = ram + kScreen + ((y - 1) & 127) * 64;
    const uint8_t* row = ram + kScreen + y * 64;
    const uint8_t* down = ram + kScreen + ((y + 1) & 127) * 64;
    for (int x = 0; x < 64; x++) {
      int l = (x - 1) & 63, r = (x + 1) & 63, me = row[x];
      int left = up[l] + row[l] + down[l], right = up[r] + row[r] + down[r];
      int here = up[x] + me + down[x], both = (here & 15) + (here >> 4);
      int n0 = both + (left >> 4), n1 = both + (right & 15), out = 0;
      if (n0 == 3 || (n0 == 4 && (me & 1))) out = 1;
      if (n1 == 3 || (n1 == 4 && me >= 16)) out += 16;
      ram[y * 64 + x] = out;
    }
  }
  std::memcpy(ram + kScreen, ram, 0x2000);
}

static void sprinkle(int n) {
  for (int i = 0; i < n; i++) {
    int addr = kScreen + rand(8192);
    ram[addr] |= rand(2) == 0 ? 1 : 16;
  }
}

int main() {
  cls();
  sprinkle(6000);
  for (int gen = 1; gen <= 360; gen++) {
    step();
    sprinkle(8);
  }
  for (int i = 0; i < 8192; i++)
    mix(ram[kScreen + i]);
  report("life");
}
