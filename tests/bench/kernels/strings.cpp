// Stresses splitting, slicing, number formatting and concatenation: records and dialogue.
#include <charconv>
#include <string>
#include <string_view>
#include "port.h"

using std::string, std::string_view, std::to_string;
struct Field {
  string text;
  int number;
};  // text is empty for a number

static std::vector<Field> split(string_view s, char separator = ',') {
  std::vector<Field> fields;
  for (size_t from = 0; from <= s.size();) {
    size_t to = std::min(s.find(separator, from), s.size());
    int n = 0;
    bool numeric = std::from_chars(s.data() + from, s.data() + to, n).ptr == s.data() + to;
    fields.push_back({numeric ? string() : string(s.substr(from, to - from)), n});
    from = to + 1;
  }
  return fields;
}
static const auto words =
    split("slime,potion,the,old,wizard,gives,you,a,rusty,key,to,dungeon,gold,sword,of,doom");

static string pad(int n, size_t width) {
  string s = to_string(n);
  while (s.size() < width)
    s.insert(s.begin(), '0');
  return s;
}

static string save_items(int n) {
  string s;
  for (int i = 0; i < n; i++) {
    if (i > 0) s += ';';
    s.append(words[rand(int(words.size()))].text) += ',';
    s.append(to_string(rand(1000))) += ',';
    s += to_string(rand(20));
  }
  return s;
}

static string describe(const string& data) {
  string text;
  for (const Field& record : split(data, ';')) {
    auto fields = split(record.text);
    int price = fields[1].number, amount = fields[2].number;
    text.append(fields[0].text).append(" x").append(to_string(amount));
    text.append(" costs ").append(pad(price * amount, 5)) += ' ';
  }
  return text;
}

static std::vector<string> wrap(const string& text, size_t width) {
  std::vector<string> lines;
  string row, word;
  for (char c : text) {
    if (c != ' ') {
      word += c;
      continue;
    }
    if (row.size() + word.size() > width) lines.push_back(row), row.clear();
    row.append(word) += ' ';
    word.clear();
  }
  lines.push_back(row);
  return lines;
}

static string scramble(const string& s, int key) {
  string out;
  for (char c : s)
    out += c >= 'a' && c <= 'z' ? char('a' + (c - 'a' + key) % 26) : c;
  return out;
}

int main() {
  for (int round = 1; round <= 12000; round++)
    for (const string& row : wrap(describe(save_items(8 + rand(8))), 30)) {
      int hash = 0;
      for (char c : scramble(row, rand(26)))
        hash = (hash * 7 + c) % 4093;
      mix(row.starts_with("costs") ? -hash : hash);
    }
  report("strings");
}
