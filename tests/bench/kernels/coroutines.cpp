// Stresses coroutines: 300 scripted actors that yield from nested calls, here as nested state
// machines.
#include <memory>
#include "port.h"

// Every resume() returns true when it yields and false when it has run to its end.
struct Actor;
struct Script {
  virtual ~Script() = default;
  virtual bool resume(Actor& a, Fix& height) = 0;
};
struct Actor {
  Fix x, y, z, speed;
  std::unique_ptr<Script> script;
};
static std::vector<Actor> actors;

struct Wait {
  int frames = 0;
  bool resume() { return frames-- > 0; }
};

struct Visit {
  Fix x, y;
  bool arrived = false;
  Wait wait{};
  bool resume(Actor& a) {
    if (!arrived) {
      if (a.x != x || a.y != y) {
        a.x += mid(-a.speed, x - a.x, a.speed);
        a.y += mid(-a.speed, y - a.y, a.speed);
        return true;
      }
      arrived = true, wait = {1 + rand(6)};
    }
    return wait.resume();
  }
};

struct Hop {
  Fix dz = 2;
  bool started = false;
  bool resume(Actor& a, Fix& height) {
    if (started && a.z <= 0) return false;
    started = true;
    height = a.z += dz;
    dz -= 0.25_f;
    return true;
  }
};

struct Patrol : Script {
  int left = 3;
  Visit visit{rand(64), rand(64)};
  bool resume(Actor& a, Fix&) override {
    while (!visit.resume(a)) {
      if (--left == 0) return false;
      visit = {rand(64), rand(64)};
    }
    return true;
  }
};

struct Celebrate : Script {
  int left = 1 + rand(3);
  Hop hop;
  Wait wait{4};
  bool resume(Actor& a, Fix& height) override {
    while (!hop.resume(a, height) && !wait.resume()) {
      if (--left == 0) return false;
      hop = {}, wait = {4};
    }
    return true;
  }
};

struct Greet : Script {
  const Actor& other = actors[rand(int(actors.size()))];
  Visit visit{other.x, other.y};
  Hop hop;
  bool resume(Actor& a, Fix& height) override {
    return (!hop.started && visit.resume(a)) || hop.resume(a, height);
  }
};

static std::unique_ptr<Script> make_script(int kind) {
  if (kind == 0) return std::make_unique<Patrol>();
  if (kind == 1) return std::make_unique<Celebrate>();
  return std::make_unique<Greet>();
}

int main() {
  for (int i = 0; i < 300; i++)
    actors.push_back({rand(64), rand(64), 0, Fix(2 + rand(6)) / 4, nullptr});
  for (int frame = 1; frame <= 1800; frame++) {
    Fix airborne;
    for (Actor& a : actors) {
      if (!a.script) {
        a.script = make_script(rand(3));
        mix(a.x * 4 + a.y);
      }
      Fix height;
      if (!a.script->resume(a, height)) a.script.reset();
      airborne += height;
    }
    mix(airborne * 4);
  }
  report("coroutines");
}
