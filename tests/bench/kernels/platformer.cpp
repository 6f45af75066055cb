// Stresses one object type for every kind: a platformer's tile and box collisions.
#include "port.h"

enum Kind { kPlayer, kWalker, kCrate, kLift, kSpring, kFruit, kSmoke };
struct Box {
  int x, y, w, h;
};
struct KindInfo {
  Box box;
  bool solids;
};
constexpr KindInfo kInds[] = {{{1, 3, 6, 5}, true},   {{1, 2, 6, 6}, true}, {{0, 0, 8, 8}, true},
                              {{0, 0, 16, 4}, false}, {{0, 4, 8, 4}, true}, {{0, 0, 8, 8}, false},
                              {{0, 0, 0, 0}, false}};
constexpr int kTileFlags[] = {0, 1, 3, 4};  // air, rock, ice, spikes
struct Object;
static std::vector<Object*> objects;
static int score;

static Fix appr(Fix v, Fix to, Fix by) {
  return v > to ? std::max(v - by, to) : std::min(v + by, to);
}
static void spawn(Kind kind);

struct Object {
  Kind kind;
  int x, y;
  Box hitbox;
  Fix dx, dy, rem_x, rem_y;
  int dir = 1, timer = 0;

  Object(Kind kind, int at_x, int at_y) : kind(kind), x(at_x), y(at_y), hitbox(kInds[kind].box) {
    if (kind == kWalker) dir = rand(2) * 2 - 1;
    if (kind == kLift) y = 24 + rand(10) * 8, dx = 0.75_f;
    if (kind == kFruit) y = 16 + rand(96);
    if (kind == kSmoke) timer = 15, dx = Fix(rand(8)) / 16, dy = -0.125_f;
  }
  int left() const { return x + hitbox.x; }
  int right() const { return left() + hitbox.w - 1; }
  int top() const { return y + hitbox.y; }
  int bottom() const { return top() + hitbox.h - 1; }

  bool is_flag(int ox, int oy, int flag) const {
    for (int i = std::max(0, (left() + ox) >> 3); i <= std::min(31, (right() + ox) >> 3); i++)
      for (int j = std::max(0, (top() + oy) >> 3); j <= std::min(15, (bottom() + oy) >> 3); j++)
        if (kTileFlags[mget(i, j)] & flag) return true;
    return false;
  }
  Object* check(Kind wanted, int ox, int oy) const {
    for (Object* o : objects)
      if (o->kind == wanted && o != this && o->right() >= left() + ox &&
          o->bottom() >= top() + oy && o->left() <= right() + ox && o->top() <= bottom() + oy)
        return o;
    return nullptr;
  }
  bool is_solid(int ox, int oy) const {
    return is_flag(ox, oy, 1) || check(kCrate, ox, oy) ||
           (oy > 0 && check(kLift, ox, oy) && !check(kLift, ox, 0));
  }
  void move_along(int& at, Fix& speed, Fix& rem, bool across) {
    rem += speed;
    int amount = flr(rem + 0.5_f), step = amount < 0 ? -1 : 1;
    rem -= amount;
    if (!kInds[kind].solids) {
      at += amount;
      return;
    }
    for (int i = std::abs(amount); i > 0; i--, at += step)
      if (is_solid(across ? step : 0, across ? 0 : step)) {
        speed = rem = 0;
        break;
      }
  }
  void move() { move_along(x, dx, rem_x, true), move_along(y, dy, rem_y, false); }
  void puff() const { objects.push_back(new Object(kSmoke, x, y)); }
  void fall() { dy = appr(dy, 3, 0.25_f); }

  bool update_player() {
    if (is_flag(0, 0, 4) || check(kWalker, 0, 0)) {
      mix(x), puff(), spawn(kPlayer);
      return false;
    }
    if (rand(40) == 0) dir = -dir;
    bool ground = is_solid(0, 1);
    timer = ground ? 6 : std::max(timer - 1, 0);
    dx = appr(dx, 1.5_f * dir, is_flag(0, 1, 2) ? 0.0625_f : ground ? 0.625_f : 0.375_f);
    if (!ground) fall();
    if (Object* box = check(kCrate, dir, 0)) box->dx = dir;
    if (rand(12) == 0) {
      if (timer > 0)
        timer = 0, dy = -3.5_f, puff();
      else if (is_solid(dir * 3, 0))
        dir = -dir, dx = dir * 2, dy = -3;
    }
    return true;
  }
  bool update() {  // false when the object is gone
    switch (kind) {
      case kPlayer:
        return update_player();
      case kWalker:
        if (is_solid(dir, 0) || (is_solid(0, 1) && !is_solid(dir * 6, 1))) dir = -dir;
        dx = Fix(dir) / 2;
        fall();
        break;
      case kCrate:
        dx = appr(dx, 0, 0.125_f);
        fall();
        break;
      case kLift:
        if (x > 232 || x < 8) dx = x < 8 ? 0.75_f : -0.75_f;
        if (Object* rider = check(kPlayer, 0, -1)) rider->rem_x += dx;
        break;
      case kSpring: {
        Object* hit = timer == 0 ? check(kPlayer, 0, 0) : nullptr;
        timer = hit ? 10 : std::max(timer - 1, 0);
        if (hit) hit->dy = -5;
        fall();
        break;
      }
      case kFruit:
        timer = (timer + 1) % 40;
        dy = timer < 20 ? 0.25_f : -0.25_f;
        if (!check(kPlayer, 0, 0)) break;
        score++, puff(), spawn(kFruit);
        return false;
      case kSmoke:
        return --timer != 0;
    }
    return true;
  }
};

static void spawn(Kind kind) { objects.push_back(new Object(kind, 8 + rand(30) * 8, 8)); }

static void load_room() {
  for (Object* o : objects)
    delete o;
  objects.clear();
  score = 0;
  for (int y = 0; y < 16; y++)
    for (int x = 0; x < 32; x++)
      mset(x, y, x % 31 == 0 || y % 15 == 0);
  for (int i = 0; i < 18; i++) {
    int x = 1 + rand(25), y = 4 + rand(4) * 3, tile = 1 + rand(2), last = 1 + rand(5);
    for (int j = 0; j <= last; j++)
      mset(x + j, y, tile);
    if (rand(4) == 0) mset(x, y - 1, 3);
  }
  constexpr int kCounts[] = {4, 5, 4, 3, 3, 6};
  for (Kind kind : {kPlayer, kWalker, kCrate, kLift, kSpring, kFruit})
    for (int n = 0; n < kCounts[kind]; n++)
      spawn(kind);
}

int main() {
  for (int room = 1; room <= 30; room++) {
    load_room();
    for (int frame = 1; frame <= 400; frame++)
      for (size_t i = 0; i < objects.size();) {
        Object* o = objects[i];
        o->move();
        if (o->update())
          i++;
        else
          objects.erase(objects.begin() + i), delete o;
      }
    for (Object* o : objects)
      mix(o->x + o->y * 64);
    mix(score);
  }
  for (Object* o : objects)
    delete o;
  report("platformer");
}
