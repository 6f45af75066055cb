// Stresses sget/sset: falling sand and water on the sprite sheet.
#include "port.h"

enum { kEmpty = 0, kWall = 5, kSand = 10, kWater = 12 };
static int moves;

static bool try_move(int x, int y, int nx, int ny, int c) {
  int other = sget(nx, ny);
  if (other != kEmpty && !(c == kSand && other == kWater)) return false;
  sset(nx, ny, c);
  sset(x, y, other);
  moves++;
  return true;
}

static void update(int frame) {
  moves = 0;
  for (int i = 1; i <= 24; i++)
    sset(1 + rand(126), 0, i % 3 == 0 ? kWater : kSand);
  for (int y = 126; y >= 0; y--) {
    int dir = (y + frame) % 2 == 0 ? 1 : -1;
    for (int x = dir > 0 ? 1 : 126; x >= 1 && x <= 126; x += dir) {
      int c = sget(x, y);
      if (c != kSand && c != kWater) continue;
      bool fell = try_move(x, y, x, y + 1, c) || try_move(x, y, x + dir, y + 1, c) ||
                  try_move(x, y, x - dir, y + 1, c);
      if (!fell && c == kWater) try_move(x, y, x - dir, y, c);
    }
  }
  for (int i = 0; i < 20; i++)
    sset(1 + rand(126), 127, kEmpty);
  mix(moves);
}

int main() {
  for (int y = 0; y < 128; y++)
    for (int x = 0; x < 128; x++)
      sset(x, y, x == 0 || x == 127 ? kWall : rand(6) == 0 ? kSand : kEmpty);
  for (int i = 0; i < 30; i++) {
    int x = rand(112), y = 16 + rand(100);
    for (int dx = 0; dx < 16; dx++)
      sset(x + dx, y, kWall);
  }
  for (int frame = 1; frame <= 530; frame++)
    update(frame);
  for (int y = 0; y < 128; y++)
    for (int x = 0; x < 128; x++)
      mix(sget(x, y));
  report("sand");
}
