// Stresses 2D grids and a binary heap of nodes: A* over weighted terrain.
#include "port.h"

constexpr int kSize = 48;
constexpr int kDirs[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
struct Node {
  int x, y, g, f, from;
};
static int grid[kSize][kSize];
static std::vector<Node> nodes;  // nodes refer to each other by index

static void push(std::vector<int>& heap, Node node) {
  size_t i = heap.size();
  heap.emplace_back();
  for (; i > 0 && nodes[heap[(i - 1) / 2]].f > node.f; i = (i - 1) / 2)
    heap[i] = heap[(i - 1) / 2];
  heap[i] = int(nodes.size());
  nodes.push_back(node);
}

static int pop(std::vector<int>& heap) {
  int top = heap.front(), last = heap.back();
  heap.pop_back();
  size_t i = 0, n = heap.size();
  if (n == 0) return top;
  for (size_t child; (child = i * 2 + 1) < n; i = child) {
    if (child + 1 < n && nodes[heap[child + 1]].f < nodes[heap[child]].f) child++;
    if (nodes[last].f <= nodes[heap[child]].f) break;
    heap[i] = heap[child];
  }
  heap[i] = last;
  return top;
}

static int find_path(int sx, int sy, int gx, int gy) {
  int best[kSize][kSize];
  for (auto& row : best)
    std::fill_n(row, kSize, 32767);
  std::vector<int> open;
  nodes.clear();
  best[sy][sx] = 0;
  push(open, {sx, sy, 0, 0, -1});
  while (!open.empty()) {
    int at = pop(open);
    Node cur = nodes[at];
    if (cur.x == gx && cur.y == gy) return at;
    if (cur.g != best[cur.y][cur.x]) continue;
    for (auto [dx, dy] : kDirs) {
      int x = cur.x + dx, y = cur.y + dy;
      if (x < 0 || x >= kSize || y < 0 || y >= kSize || grid[y][x] == 0) continue;
      int g = cur.g + grid[y][x];
      if (g >= best[y][x]) continue;
      best[y][x] = g;
      push(open, {x, y, g, g + abs(gx - x) + abs(gy - y), at});
    }
  }
  return -1;
}

int main() {
  for (auto& row : grid)
    for (int& cost : row)
      cost = rand(5);
  for (int trip = 1; trip <= 600; trip++) {
    int sx = rand(kSize), sy = rand(kSize), gx = rand(kSize), gy = rand(kSize);
    int at = find_path(sx, sy, gx, gy);
    mix(at >= 0 ? nodes[at].g : -1);
    for (; at >= 0; at = nodes[at].from)
      mix(nodes[at].x + 1 + (nodes[at].y + 1) * kSize);
  }
  report("astar");
}
