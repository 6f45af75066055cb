// Stresses classes, method calls and pairwise AABB tests.
#include "port.h"

struct Entity {
  Fix w, h;
  int hp, damage;
  Fix x = rand(240), y = rand(240), dx = Fix(rand(17) - 8) / 4, dy = Fix(rand(17) - 8) / 4;
  Entity(int size, int hp, int damage) : w(size), h(size), hp(hp), damage(damage) {}
  virtual ~Entity() = default;
  virtual void update() {
    x += dx, y += dy;
    if (x < 0) dx = abs(dx);
    if (y < 0) dy = abs(dy);
    if (x + w > 256) dx = -abs(dx);
    if (y + h > 256) dy = -abs(dy);
  }
  virtual void hit(const Entity& o) { hp -= o.damage; }
  bool overlaps(const Entity& o) const {
    return x < o.x + o.w && o.x < x + w && y < o.y + o.h && o.y < y + h;
  }
};
static List<Entity> entities;

struct Walker : Entity {
  Walker(int size = 8, int damage = 1) : Entity(size, 20, damage) {}
  void hit(const Entity& o) override {
    Entity::hit(o);
    dx = sgn(x - o.x);
  }
};

struct Chaser : Walker {
  Chaser() : Walker(12, 2) {}
  void update() override {
    const Entity& target = entities[0];
    dx = mid(-1.5_f, dx + Fix(sgn(target.x - x)) / 8, 1.5_f);
    dy = mid(-1.5_f, dy + Fix(sgn(target.y - y)) / 8, 1.5_f);
    Entity::update();
  }
};

struct Bullet : Entity {
  int age = 0;
  Bullet() : Entity(2, 1, 5) {}
  void update() override {
    Entity::update();
    Entity::update();
    if (++age > 60) hp = 0;
  }
};

struct Crate : Entity {
  Crate() : Entity(16, 30, 0) {}
  void update() override {}
};

static Entity* spawn(int kind) {
  if (kind < 2) return new Walker;
  if (kind < 3) return new Chaser;
  if (kind < 5) return new Bullet;
  return new Crate;
}

int main() {
  for (int frame = 1; frame <= 4500; frame++) {
    while (entities.size() < 64)
      entities.add(spawn(rand(6)));
    for (Entity* e : entities.items)
      e->update();
    int hits = 0;
    for (int i = 0, n = entities.size(); i < n - 1; i++) {
      Entity& a = entities[i];
      for (int j = i + 1; j < n; j++) {
        Entity& b = entities[j];
        if (a.overlaps(b)) a.hit(b), b.hit(a), hits++;
      }
    }
    entities.each([](Entity& e) {
      if (e.hp > 0) return;
      mix(e.x * 8 + e.y);
      entities.del(&e);
    });
    mix(hits);
  }
  report("entities");
}
