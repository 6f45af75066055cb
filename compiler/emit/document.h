// One logical line of C++, with the places where it may be broken if it is too long.
//
// A document is the line's unbroken text, and marks in it that open groups, close them and allow
// breaks. As in Oppen's pretty-printer, an outer group is broken before an inner one. Laying it out
// takes linear time and no recursion, and changes nothing but white space between tokens.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace cw::emit {

constexpr size_t kColumns = 100;
constexpr size_t kUnlimitedColumns = SIZE_MAX;

class Document {
 public:
  // A group's breaks divide it into items. Except in a kStack, each line takes as many as fit.
  enum class Group : uint8_t {
    kList,      // Items line up with the first, which moves to a new line if that helps them fit.
    kAligned,   // Items line up with the first, which stays where it is.
    kIndented,  // Later lines are indented from the first item.
    kStack,     // The same, but either all the items share a line or each has its own.
  };

  struct Mark {
    enum class Kind : uint8_t { kOpen, kBreak, kClose };

    Kind kind;
    size_t position;
    Group group = Group::kList;  // Of a kOpen.
  };

  Document() = default;
  // Any text is a document with no breaks.
  Document(std::string text) : text_(std::move(text)) {}
  Document(const char* text) : text_(text) {}

  void append(std::string_view text) { text_ += text; }
  void open(Group group) { marks_.push_back({Mark::Kind::kOpen, text_.size(), group}); }
  // Only inside a group. If the line is broken here, a space before the break is dropped.
  void allow_break() { marks_.push_back({Mark::Kind::kBreak, text_.size()}); }
  void close() { marks_.push_back({Mark::Kind::kClose, text_.size()}); }
  Document& operator+=(const Document& more);

  const std::string& unbroken() const { return text_; }
  // Each line ends with a newline. Text with no break in it may pass the last column.
  std::string lines(size_t indent = 0, size_t columns = kColumns) const;

 private:
  std::string text_;
  std::vector<Mark> marks_;
};

using Documents = std::vector<Document>;

inline Document operator+(Document left, const Document& right) {
  left += right;
  return left;
}

// "(a, b)"
Document in_parentheses(const Documents& items);
// "{a, b}"
Document in_braces(const Documents& items);
// `head`, and then `tail`, which may move to the next line. `head` ends with any space between.
Document hanging(Document head, const Document& tail);

}  // namespace cw::emit
