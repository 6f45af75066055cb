// Stresses array indexing and closure calls: quicksort with comparators.
#include "port.h"

struct Sprite {
  int id, x, y, layer;
};
static List<Sprite> sprites;

template <class Less>
static void quicksort(Sprite** t, Less less, int lo, int hi) {
  if (lo >= hi) return;
  const Sprite& pivot = *t[(lo + hi) / 2];
  int i = lo, j = hi;
  while (i <= j) {
    while (less(*t[i], pivot))
      i++;
    while (less(pivot, *t[j]))
      j--;
    if (i <= j) std::swap(t[i++], t[j--]);
  }
  quicksort(t, less, lo, j);
  quicksort(t, less, i, hi);
}

template <class Less>
static void sort_and_mix(Less less) {
  quicksort(sprites.items.data(), less, 0, sprites.size() - 1);
  for (int i = 0; i < sprites.size(); i += 25)
    mix(sprites[i].id);
}

int main() {
  for (int i = 1; i <= 1000; i++)
    sprites.add(new Sprite{i, rand(1024), rand(1024), rand(4)});
  for (int round = 1; round <= 240; round++) {
    for (Sprite* s : sprites.items) {
      s->x = (s->x + rand(64)) & 1023;
      s->y = (s->y + rand(64)) & 1023;
    }
    int Sprite::* key = round % 2 == 0 ? &Sprite::x : &Sprite::y;
    sort_and_mix([key](const Sprite& a, const Sprite& b) { return a.*key < b.*key; });
    int x = rand(1024), y = rand(1024);
    sort_and_mix([x, y](const Sprite& a, const Sprite& b) {
      return abs(a.x - x) + abs(a.y - y) < abs(b.x - x) + abs(b.y - y);
    });
    sort_and_mix([](const Sprite& a, const Sprite& b) {
      return a.layer != b.layer ? a.layer < b.layer : a.y < b.y;
    });
  }
  report("sort");
}
