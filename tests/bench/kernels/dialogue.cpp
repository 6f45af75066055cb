// Stresses a string buffer, grown and eaten: parsing and wrapping a dialogue tree.
#include <charconv>
#include <string>
#include <string_view>
#include "port.h"

using std::string, std::string_view, std::to_string;
static const std::vector<string> names = {"mira", "old tom", "the ferryman", "wisp",
                                          "captain willow"};
static const std::vector<string> words = {
    "i",    "will", "sell",  "my",        "lamp",  "for",     "if",
    "it",   "is",   "still", "warm",      "when",  "morning", "comes",
    "mind", "the",  "swamp", "traveller", "well!", "hmm...",  "unmistakably"};
static int glyph_w[128];
static string buf;
static size_t pos;

static const string& pick(const std::vector<string>& t) { return t[rand(int(t.size()))]; }

static void write_node(int depth) {
  buf.append("{who=").append(pick(names));
  buf.append(",gold=").append(to_string(rand(500))) += ",say='";
  for (int n = 8 + rand(24); n > 0; n--) {
    int roll = rand(14);
    if (roll == 0)
      buf += "$who$ ";
    else if (roll == 1)
      buf += "$gold$g ";
    else if (roll == 2)
      buf += '^', buf += char('a' + rand(16));
    else
      buf.append(pick(words)) += ' ';
  }
  buf += '\'';
  if (depth > 0) {
    buf += ",replies={";
    for (int i = 0, n = 1 + rand(3); i < n; i++) {
      if (i > 0) buf += ',';
      write_node(depth - 1);
    }
    buf += '}';
  }
  buf += '}';
}

struct Value {  // a table if it has children, else text, else a number
  string key = {}, text = {};
  int number = 0;
  std::vector<Value> children;
  const Value* find(string_view wanted) const {
    for (const Value& child : children)
      if (child.key == wanted) return &child;
    return nullptr;
  }
};

static std::vector<Value> parse() {
  std::vector<Value> table;
  Value value;
  string tok;
  for (;;) {
    char c = buf[pos++];
    if (c == '{') {
      value.children = parse();
    } else if (c == '\'') {
      size_t from = pos;
      while (buf[pos++] != '\'') {
      }
      value.text = buf.substr(from, pos - 1 - from);
    } else if (c == '=') {
      value.key = tok, tok.clear();
    } else if (c == ',' || c == '}') {
      const char* end = tok.data() + tok.size();
      if (std::from_chars(tok.data(), end, value.number).ptr != end) value.text = tok;
      table.push_back(std::move(value));
      value = {}, tok.clear();
      if (c == '}') return table;
    } else {
      tok += c;
    }
  }
}

static std::vector<string> wrap(const Value& node, int width) {
  std::vector<string> rows;
  string row;
  int row_w = 0;
  size_t gap = 0;
  buf = node.find("who")->text + ": " + node.find("say")->text;
  for (pos = 0; pos < buf.size();) {
    char c = buf[pos++];
    if (c == '$') {
      string tok;
      while ((c = buf[pos++]) != '$')
        tok += c;
      const Value& v = *node.find(tok);
      buf.replace(0, pos, v.text.empty() ? to_string(v.number) : v.text);
      pos = 0;
    } else if (c == '^') {
      mix(buf[pos++] - 'a' + row_w);
    } else {
      row += c, row_w += glyph_w[uint8_t(c)];
      if (c == ' ') {
        gap = row.size();
      } else if (row_w > width) {
        size_t cut = gap ? gap : row.size() - 1;
        rows.push_back(gap ? row.substr(0, cut - 1) : row.substr(0, cut) + '-');
        row.erase(0, cut);
        row_w = 0, gap = 0;
        for (char kept : row)
          row_w += glyph_w[uint8_t(kept)];
      }
    }
  }
  rows.push_back(row);
  return rows;
}

static void show(const Value& node) {
  for (const string& row : wrap(node, 40 + rand(80))) {
    int h = int(row.size());
    for (char c : row)
      h = (h * 5 + c) % 4093;
    mix(h);
  }
  if (const Value* replies = node.find("replies"))
    for (const Value& reply : replies->children)
      show(reply);
}

int main() {
  std::fill_n(glyph_w, 128, 4);
  for (const char* g : {"i2", "l3", "m6", "w6", "_3", "!2", " 3", ".2"})
    glyph_w[uint8_t(g[0])] = g[1] - '0';
  for (int scene = 1; scene <= 750; scene++) {
    buf.clear(), pos = 1;
    write_node(2);
    show({.children = parse()});
  }
  report("dialogue");
}
