// Stresses overloaded operators and short-lived values: 3D vector maths.
#include "port.h"

struct Vec {
  Fix x, y, z;
  Vec operator+(Vec b) const { return {x + b.x, y + b.y, z + b.z}; }
  Vec operator-(Vec b) const { return {x - b.x, y - b.y, z - b.z}; }
  Vec operator*(Fix k) const { return {x * k, y * k, z * k}; }
  Fix dot(Vec b) const { return x * b.x + y * b.y + z * b.z; }
  Vec cross(Vec b) const { return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x}; }
};
struct Body {
  Vec pos, vel, home;
};

static Vec random_vec() { return {rand(33) - 16, rand(33) - 16, rand(33) - 16}; }

int main() {
  const std::vector<Fix> wave = make_wave();
  std::vector<Body> bodies;
  bodies.reserve(100);
  for (int i = 0; i < 100; i++)
    bodies.push_back({random_vec(), random_vec() * 0.0625_f, random_vec()});
  const Vec spin{0.03125_f, 0.0625_f, -0.015625_f}, eye{0, 0, -160};

  for (int frame = 1; frame <= 3600; frame++) {
    Fix s = wave[frame & 255], c = wave[(frame + 64) & 255];
    Vec right{c, 0, s}, up{0, 1, 0}, forward = right.cross(up), target = random_vec();
    int total = 0;
    for (Body& b : bodies) {
      Vec pull = (b.home + target - b.pos) * 0.015625_f;
      b.vel = (b.vel + pull + b.vel.cross(spin)) * 0.96875_f;
      b.pos = b.pos + b.vel;
      Vec p = right * b.pos.x + up * b.pos.y + forward * b.pos.z - eye;
      total += flr(p.x * 64 / p.z) + flr(p.y * 64 / p.z) + flr(b.vel.dot(b.vel));
    }
    mix(total);
  }
  report("vectors");
}
