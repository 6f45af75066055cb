// Stresses function calls: recursion, multiple returns and varargs.
#include <array>
#include "port.h"

using Args = std::initializer_list<int>;
static std::array<int, 3> pegs;

static int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }

static void hanoi(int n, int from, int to, int via) {
  if (n == 0) return;
  hanoi(n - 1, from, via, to);
  pegs[from]--;
  pegs[to] += n;
  hanoi(n - 1, via, to, from);
}

static std::pair<int, int> divmod(int a, int b) { return {a / b, a % b}; }

static std::array<int, 3> egcd(int a, int b) {
  if (b == 0) return {a, 1, 0};
  auto [q, r] = divmod(a, b);
  auto [g, x, y] = egcd(b, r);
  return {g, y, x - q * y};
}

static int total() { return 0; }
template <class... Rest>
static int total(int first, Rest... rest) {
  return first + total(rest...);
}

static std::pair<int, int> bounds(Args args) {
  int lo = 32767, hi = -32767;
  for (int v : args)
    lo = std::min(lo, v), hi = std::max(hi, v);
  return {lo, hi};
}

static int weighted(Args args) {
  int s = 0, i = 0;
  for (int v : args)
    s += ++i * v;
  return s;
}

int main() {
  for (int round = 1; round <= 5400; round++) {
    mix(fib(12 + rand(5)));
    pegs = {};
    hanoi(7 + rand(3), 0, 2, 1);
    mix(weighted({pegs[0], pegs[1], pegs[2]}));
    for (int i = 1; i <= 60; i++) {
      int a = 1 + rand(2000), b = 1 + rand(2000);
      auto [g, x, y] = egcd(a, b);
      auto [lo, hi] = bounds({x, y, g, i});
      mix(total(a, b, g, lo, hi));
      auto [q, r] = divmod(a, i);
      mix(weighted({x, y, q, r}));
    }
  }
  report("calls");
}
