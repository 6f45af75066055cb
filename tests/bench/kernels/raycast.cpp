// Stresses mget and fixed-point division: a DDA raycaster.
#include "port.h"

struct Hit {
  Fix dist;
  int tile;
};

static Hit cast(Fix x, Fix y, Fix dx, Fix dy) {
  int mx = flr(x), my = flr(y), sx = sgn(dx), sy = sgn(dy);
  Fix ddx = abs(dx) < Fix(1) / 128 ? 128 : abs(1 / dx);
  Fix ddy = abs(dy) < Fix(1) / 128 ? 128 : abs(1 / dy);
  Fix tx = (dx < 0 ? x - mx : mx + 1 - x) * ddx;
  Fix ty = (dy < 0 ? y - my : my + 1 - y) * ddy;
  for (;;) {
    Fix dist;
    if (tx < ty)
      dist = tx, tx += ddx, mx += sx;
    else
      dist = ty, ty += ddy, my += sy;
    if (int tile = mget(mx, my)) return {dist, tile};
  }
}

int main() {
  const std::vector<Fix> wave = make_wave();
  for (int y = 0; y < 32; y++)
    for (int x = 0; x < 64; x++) {
      bool edge = x == 0 || x == 63 || y == 0 || y == 31;
      mset(x, y, edge || rand(20) == 0 ? 1 + rand(7) : 0);
    }
  mset(32, 16, 0);

  Fix x = 32.5_f, y = 16.5_f;
  int angle = 0, heights[128];
  for (int frame = 1; frame <= 10000; frame++) {
    angle = (angle + rand(7) - 2) & 255;
    Fix fx = wave[(angle + 64) & 255], fy = wave[angle];
    Fix nx = x + fx / 4, ny = y + fy / 4;
    if (mget(flr(nx), flr(y)) == 0) x = nx;
    if (mget(flr(x), flr(ny)) == 0) y = ny;
    int tiles = 0, total = 0;
    for (int col = 0; col < 128; col++) {
      Fix k = Fix(col - 64) / 96;
      Hit hit = cast(x, y, fx - fy * k, fy + fx * k);
      heights[col] = flr(64 / std::max(hit.dist, 0.5_f));
      tiles += hit.tile;
    }
    for (int h : heights)
      total += h;
    mix(total + tiles);
  }
  report("raycast");
}
