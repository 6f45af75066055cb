// Shared by the ports: 16.16 numbers, console memory, object lists, generator, checksum.
#pragma once
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

// 16.16 fixed point: sums wrap, products round down, quotients round to zero and saturate.
struct Fix {
  int32_t raw = 0;
  constexpr Fix() = default;
  constexpr Fix(int n) : raw(int32_t(uint32_t(n) << 16)) {}
  static constexpr Fix bits(int64_t raw) {
    Fix f;
    f.raw = int32_t(raw);
    return f;
  }
};
constexpr Fix operator""_f(long double v) { return Fix::bits(int64_t(v * 65536)); }
constexpr Fix operator+(Fix a, Fix b) { return Fix::bits(uint32_t(a.raw) + uint32_t(b.raw)); }
constexpr Fix operator-(Fix a, Fix b) { return Fix::bits(uint32_t(a.raw) - uint32_t(b.raw)); }
constexpr Fix operator-(Fix a) { return Fix() - a; }
constexpr Fix operator*(Fix a, Fix b) { return Fix::bits(int64_t(a.raw) * b.raw >> 16); }
constexpr Fix operator*(Fix a, int n) { return Fix::bits(uint32_t(a.raw) * uint32_t(n)); }
constexpr Fix operator/(Fix a, int n) { return Fix::bits(a.raw / n); }  // n > 0
constexpr Fix operator/(Fix a, Fix b) {
  if (b.raw == 0) return Fix::bits(a.raw < 0 ? -INT32_MAX : INT32_MAX);
  return Fix::bits(std::clamp<int64_t>(int64_t(a.raw) * 65536 / b.raw, -INT32_MAX, INT32_MAX));
}
constexpr Fix& operator+=(Fix& a, Fix b) { return a = a + b; }
constexpr Fix& operator-=(Fix& a, Fix b) { return a = a - b; }
constexpr bool operator==(Fix a, Fix b) { return a.raw == b.raw; }
constexpr bool operator!=(Fix a, Fix b) { return a.raw != b.raw; }
constexpr bool operator<(Fix a, Fix b) { return a.raw < b.raw; }
constexpr bool operator>(Fix a, Fix b) { return a.raw > b.raw; }
constexpr bool operator<=(Fix a, Fix b) { return a.raw <= b.raw; }
constexpr bool operator>=(Fix a, Fix b) { return a.raw >= b.raw; }
constexpr int flr(Fix a) { return a.raw >> 16; }
constexpr Fix abs(Fix a) { return a.raw < 0 ? -a : a; }
constexpr int sgn(Fix a) { return a.raw < 0 ? -1 : 1; }
constexpr Fix mid(Fix lo, Fix v, Fix hi) { return std::clamp(v, lo, hi); }
constexpr int mod(int a, int n) { return a % n < 0 ? a % n + n : a % n; }

// Console memory, in the default draw state (no camera, clip, palette or fill pattern).
inline uint8_t ram[0x10000];
constexpr int kScreen = 0x6000;
inline int get_pixel(int base, int x, int y) {
  return unsigned(x | y) < 128 ? ram[base + y * 64 + (x >> 1)] >> (x & 1) * 4 & 15 : 0;
}
inline void set_pixel(int base, int x, int y, int c) {
  if (unsigned(x | y) >= 128) return;
  uint8_t& b = ram[base + y * 64 + (x >> 1)];
  b = x & 1 ? (b & 0x0f) | (c & 15) << 4 : (b & 0xf0) | (c & 15);
}
inline int pget(int x, int y) { return get_pixel(kScreen, x, y); }
inline int sget(int x, int y) { return get_pixel(0, x, y); }
inline void pset(int x, int y, int c) { set_pixel(kScreen, x, y, c); }
inline void sset(int x, int y, int c) { set_pixel(0, x, y, c); }
inline bool on_map(int x, int y) { return unsigned(x) < 128 && unsigned(y) < 64; }
inline uint8_t& tile(int x, int y) { return ram[(y < 32 ? 0x2000 : 0) + y * 128 + x]; }
inline int mget(int x, int y) { return on_map(x, y) ? tile(x, y) : 0; }
inline void mset(int x, int y, int v) {
  if (on_map(x, y)) tile(x, y) = v;
}
inline void cls() { std::memset(ram + kScreen, 0, 0x2000); }
inline void rectfill(int x0, int y0, int x1, int y1, int c) {
  if (x0 > x1) std::swap(x0, x1);
  if (y0 > y1) std::swap(y0, y1);
  x0 = std::max(x0, 0), x1 = std::min(x1, 127);
  if (x0 > x1) return;
  for (int y = std::max(y0, 0); y <= std::min(y1, 127); y++) {
    int from = (x0 + 1) >> 1, to = (x1 + 1) >> 1;
    if (x0 & 1) pset(x0, y, c);
    if (!(x1 & 1)) pset(x1, y, c);
    if (to > from) std::memset(ram + kScreen + y * 64 + from, (c & 15) * 17, to - from);
  }
}

// An ordered list that owns its objects, with the behaviour of add(), del() and all().
template <class T>
struct List {
  std::vector<T*> items;
  List() = default;
  List(const List&) = delete;
  ~List() {
    for (T* p : items)
      delete p;
  }
  int size() const { return int(items.size()); }
  T& operator[](int i) { return *items[i]; }
  void add(T* p) { items.push_back(p); }
  void del(T* p) {
    items.erase(std::find(items.begin(), items.end(), p));
    delete p;
  }
  template <class F>
  void each(F f) {  // f may del() the object it is given
    for (int i = 0; i < size();) {
      int before = size();
      f(*items[i]);
      if (size() >= before) i++;
    }
  }
};

// The carts' rand(), wave table, mix() and closing printh().
inline uint32_t seed;
inline int rand(int n) {
  seed = (seed * 25173 + 13849) & 0xffff;
  return seed * n >> 16;
}
inline std::vector<Fix> make_wave() {
  std::vector<Fix> wave(256);
  for (int i = 0; i < 256; i++) {
    Fix t = Fix(i % 128) / 128;
    wave[i] = t * (i < 128 ? 4 : -4) * (1 - t);
  }
  return wave;
}
inline int sum1, sum2;
inline void mix(int v) {
  sum1 = (sum1 * 3 + mod(v, 8191)) % 8191;
  sum2 = (sum2 + sum1) % 8191;
}
inline void mix(Fix v) { mix(flr(v)); }
inline void report(const char* name) { std::printf("%s %d %d\n", name, sum1, sum2); }
