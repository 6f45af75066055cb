// Stresses add/del/all/foreach on short-lived objects: a particle system.
#include "port.h"

struct Particle {
  Fix x, y, dx, dy;
  int life;
  bool bouncy;
};
static List<Particle> particles;
constexpr Fix kGravity = 0.125_f;
constexpr int kFade[] = {1, 2, 8, 9, 10, 7};

static void burst(int x, int y, int n) {
  for (int i = 1; i <= n; i++)
    particles.add(new Particle{x, y, Fix(rand(65) - 32) / 16, Fix(-rand(64)) / 16, 16 + rand(56),
                               i % 3 == 0});
}

static void update(Particle& p) {
  p.dy += kGravity;
  p.x += p.dx;
  p.y += p.dy;
  p.life--;
  if (p.x < 0 || p.x > 127) p.dx = -p.dx;
  if (p.y > 120 && p.bouncy) p.y = 120, p.dy = Fix(-flr(p.dy * 8)) / 16;
  if (p.life <= 0 || p.y > 127) {
    mix(p.x * 16 + p.y);
    particles.del(&p);
  }
}

int main() {
  for (int frame = 1; frame <= 5400; frame++) {
    if (frame % 4 == 0) {
      int x = 16 + rand(96), y = 16 + rand(64);
      burst(x, y, 16 + rand(32));
    }
    particles.each([](Particle& p) { update(p); });
    cls();
    for (Particle* p : particles.items)
      pset(flr(p->x), flr(p->y), kFade[std::min(p->life / 8, 5)]);
    mix(particles.size() + pget(rand(128), 120));
  }
  for (int i = 0; i < 8192; i++)
    mix(ram[kScreen + i]);
  report("particles");
}
