// Stresses a grid of rows whose cells hold shrinking lists: wave function collapse.
#include <array>
#include "port.h"

enum Edge { kLawn, kRoad, kMoat, kWall };
struct Tile {
  int id, weight;
  std::array<Edge, 4> edges;
};
struct Cell {
  int x, y;
  std::vector<const Tile*> opts;
};
constexpr int kDirx[] = {0, 1, 0, -1}, kDiry[] = {-1, 0, 1, 0};
static std::vector<Tile> tiles;
static std::vector<std::vector<Cell>> grid;
static int w, h;

static void define(int weight, int turns, std::array<Edge, 4> edges) {
  for (int r = 0; r < turns; r++) {
    tiles.push_back({int(tiles.size()) + 1, weight, edges});
    std::rotate(edges.begin(), edges.begin() + 1, edges.end());
  }
}

static void new_grid() {
  std::vector<const Tile*> everything;
  everything.reserve(tiles.size());
  for (const Tile& t : tiles)
    everything.push_back(&t);
  grid.assign(h, {});
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++)
      grid[y].push_back({x, y, everything});
}

static Cell* most_certain() {
  Cell* best = nullptr;
  size_t least = 99;
  for (auto& row : grid)
    for (Cell& cell : row)
      if (size_t n = cell.opts.size(); n > 1 && n < least) best = &cell, least = n;
  return best;
}

static void collapse(Cell& cell) {
  int total = 0;
  for (const Tile* t : cell.opts)
    total += t->weight;
  total = rand(total);
  for (const Tile* t : cell.opts) {
    total -= t->weight;
    if (total < 0) {
      cell.opts = {t};
      return;
    }
  }
}

static bool propagate(Cell& start) {
  std::vector<Cell*> todo = {&start};
  while (!todo.empty()) {
    Cell& cell = *todo.back();
    todo.pop_back();
    for (int d = 0; d < 4; d++) {
      int x = cell.x + kDirx[d], y = cell.y + kDiry[d];
      if (x < 0 || x >= w || y < 0 || y >= h) continue;
      Cell& other = grid[y][x];
      bool fits[4] = {};
      for (const Tile* t : cell.opts)
        fits[t->edges[d]] = true;
      size_t removed =
          std::erase_if(other.opts, [&](const Tile* t) { return !fits[t->edges[(d + 2) % 4]]; });
      if (other.opts.empty()) return false;
      if (removed) todo.push_back(&other);
    }
  }
  return true;
}

static bool generate() {
  new_grid();
  int y = rand(h), x = rand(w);
  for (Cell* cell = &grid[y][x]; cell; cell = most_certain()) {
    collapse(*cell);
    if (!propagate(*cell)) return false;
  }
  return true;
}

int main() {
  define(12, 1, {kLawn, kLawn, kLawn, kLawn});
  define(4, 2, {kRoad, kLawn, kRoad, kLawn});
  define(2, 4, {kRoad, kRoad, kLawn, kLawn});
  define(1, 4, {kRoad, kRoad, kRoad, kLawn});
  define(3, 2, {kMoat, kLawn, kMoat, kLawn});
  define(2, 4, {kMoat, kMoat, kLawn, kLawn});
  define(1, 2, {kMoat, kRoad, kMoat, kRoad});
  define(3, 2, {kWall, kLawn, kWall, kLawn});
  define(1, 4, {kWall, kWall, kLawn, kLawn});
  define(1, 2, {kWall, kRoad, kWall, kRoad});
  define(1, 4, {kWall, kLawn, kLawn, kLawn});
  for (int level = 1; level <= 80; level++) {
    w = 12 + rand(8), h = 12 + rand(5);
    while (!generate())
      mix(-1);
    for (auto& row : grid)
      for (Cell& cell : row)
        mix(cell.opts[0]->id);
  }
  report("wfc");
}
