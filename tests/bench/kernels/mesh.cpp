// Stresses vectors and matrices: 3D transform, near clip and depth sort.
#include "port.h"

static const std::vector<Fix> wave = make_wave();
struct Vec {
  Fix x, y, z;
};
static Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
static Fix dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static Vec cross(Vec a, Vec b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

struct Matrix {
  Vec right, up, ahead, origin;
  Matrix(int yaw, int pitch, Vec pos) : origin(pos) {
    Fix s = wave[yaw & 255], c = wave[(yaw + 64) & 255], p = wave[pitch & 255],
        q = wave[(pitch + 64) & 255];
    right = {c, 0, -s}, up = {s * p, q, c * p}, ahead = {s * q, -p, c * q};
  }
  Vec apply(Vec v) const {
    return {right.x * v.x + up.x * v.y + ahead.x * v.z + origin.x,
            right.y * v.x + up.y * v.y + ahead.y * v.z + origin.y,
            right.z * v.x + up.z * v.y + ahead.z * v.z + origin.z};
  }
  Vec undo(Vec v) const {
    return {dot(right, v - origin), dot(up, v - origin), dot(ahead, v - origin)};
  }
};

struct Face {
  std::vector<int> corners;
  Vec normal;
  Fix cp;
  int col;
};
struct Model {
  std::vector<Vec> verts;
  std::vector<Face> faces;
  Model(std::vector<Vec> points, std::vector<std::vector<int>> outlines)
      : verts(std::move(points)) {
    for (auto& f : outlines) {
      for (int& corner : f)
        corner--;
      Vec a = verts[f[0]], normal = cross(verts[f[1]] - a, verts[f[2]] - a);
      faces.push_back({f, normal, dot(normal, a), 1 + rand(15)});
    }
  }
};
struct Actor {
  const Model* model;
  Vec pos;
  int spin, tilt;
};
struct Poly {
  Vec v[8];
  int n = 0, col = 0;
  Fix key;
};
static std::vector<Poly> polys;

static Poly z_clip(const Poly& poly) {
  Poly res;
  Vec a = poly.v[poly.n - 1];
  for (int i = 0; i < poly.n; i++) {
    Vec b = poly.v[i];
    Fix d0 = a.z - 1, d1 = b.z - 1;
    if ((d0 < 0) != (d1 < 0)) {
      Fix t = d0 / (d0 - d1);
      res.v[res.n++] = {a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, 1};
    }
    if (d1 >= 0) res.v[res.n++] = b;
    a = b;
  }
  return res;
}

static void collect_faces(const Model& model, const Matrix& m, const Matrix& cam) {
  struct {
    Vec v;
    int code = -1;
  } cache[10];
  Vec eye = m.undo(cam.origin);
  for (const Face& f : model.faces) {
    if (dot(f.normal, eye) <= f.cp) continue;
    Poly poly;
    int outside = 7, clipped = 0;
    Fix z;
    for (int corner : f.corners) {
      auto& [v, code] = cache[corner];
      if (code < 0) {
        v = cam.undo(m.apply(model.verts[corner]));
        code = (v.z < 1) + (v.x > v.z) * 2 + (-v.x > v.z) * 4;
      }
      poly.v[poly.n++] = v, outside &= code, clipped |= code, z += v.z;
    }
    if (outside) continue;
    if (clipped & 1) poly = z_clip(poly);
    poly.key = z / int(f.corners.size()), poly.col = f.col;
    polys.push_back(poly);
  }
}

static void sort(std::vector<const Poly*>& t) {
  for (int gap : {23, 10, 4, 1})
    for (int i = gap; i < int(t.size()); i++)
      for (int j = i; j >= gap && t[j - gap]->key < t[j]->key; j -= gap)
        std::swap(t[j], t[j - gap]);
}

int main() {
  const Model models[] = {
      {{{-1, -1, -1},
        {1, -1, -1},
        {1, 1, -1},
        {-1, 1, -1},
        {-1, -1, 1},
        {1, -1, 1},
        {1, 1, 1},
        {-1, 1, 1}},
       {{1, 4, 3, 2}, {5, 6, 7, 8}, {1, 2, 6, 5}, {4, 8, 7, 3}, {1, 5, 8, 4}, {2, 3, 7, 6}}},
      {{{2, 0, 0}, {-2, 0, 0}, {0, 3, 0}, {0, -3, 0}, {0, 0, 2}, {0, 0, -2}},
       {{1, 3, 5}, {3, 2, 5}, {2, 4, 5}, {4, 1, 5}, {3, 1, 6}, {2, 3, 6}, {4, 2, 6}, {1, 4, 6}}},
      {{{-2, 0, -3},
        {2, 0, -3},
        {2, 2, -3},
        {0, 3.5_f, -3},
        {-2, 2, -3},
        {-2, 0, 3},
        {2, 0, 3},
        {2, 2, 3},
        {0, 3.5_f, 3},
        {-2, 2, 3}},
       {{5, 4, 3, 2, 1},
        {6, 7, 8, 9, 10},
        {1, 2, 7, 6},
        {2, 3, 8, 7},
        {3, 4, 9, 8},
        {4, 5, 10, 9},
        {5, 1, 6, 10}}}};
  std::vector<Actor> actors;
  actors.reserve(48);
  for (int i = 0; i < 48; i++)
    actors.push_back(
        {&models[rand(3)], {rand(40) - 20, rand(8) - 4, rand(40) - 20}, rand(5) - 2, rand(256)});

  std::vector<const Poly*> order;
  for (int frame = 1; frame <= 1800; frame++) {
    Vec pos = {wave[frame / 2 & 255] * 14, wave[frame * 3 & 255],
               wave[(frame / 2 + 64) & 255] * 14};
    Matrix cam(frame, rand(16) - 8, pos);
    polys.clear(), order.clear();
    for (const Actor& a : actors)
      collect_faces(*a.model, Matrix(frame * a.spin, a.tilt, a.pos), cam);
    for (const Poly& poly : polys)
      order.push_back(&poly);
    sort(order);
    int ink = 0;
    for (const Poly* poly : order)
      for (int i = 0; i < poly->n; i++) {
        Vec v = poly->v[i];
        Fix w = 64 / v.z;
        ink = (ink * 3 + poly->col + flr(mid(0, 64 + v.x * w, 127)) +
               flr(mid(0, 64 - v.y * w, 127))) %
              4093;
      }
    mix(ink + int(order.size()));
  }
  report("mesh");
}
