#include "compiler/emit/document.h"

#include <algorithm>
#include <span>

namespace cw::emit {
namespace {

using Group = Document::Group;
using Mark = Document::Mark;

constexpr size_t kContinuationIndent = 4;
// Deeply nested code runs past the margin, rather than have a line for every token.
constexpr size_t kNarrowestLine = 40;

// How much room is needed by what follows a mark. Text that must stay with the end of a group, such
// as ");", counts as part of the group's last item.
struct Extent {
  size_t width = 0;  // Of the group that a mark opens, or of the item that follows a break.
  size_t widest_item = 0;
  bool has_breaks = false;
};

std::vector<Extent> measure(std::string_view text, std::span<const Mark> marks) {
  struct Measuring {
    size_t end;
    size_t item_end;
    Extent extent = {};
  };
  std::vector<Extent> extents(marks.size());
  std::vector<Measuring> groups;
  size_t next_line_end = text.size();  // The nearest place to the right where a line may end.
  for (size_t index = marks.size(); index-- > 0;) {
    const Mark& mark = marks[index];
    if (mark.kind == Mark::Kind::kClose) {
      groups.push_back({next_line_end, next_line_end});
      continue;
    }
    Measuring& group = groups.back();
    const size_t item_width = group.item_end - mark.position;
    group.extent.widest_item = std::max(group.extent.widest_item, item_width);
    const bool follows_space = text.substr(0, mark.position).ends_with(' ');
    if (mark.kind == Mark::Kind::kBreak || mark.group == Group::kList)
      next_line_end = mark.position - (follows_space ? 1 : 0);
    if (mark.kind == Mark::Kind::kBreak) {
      extents[index].width = item_width;
      group.item_end = next_line_end;
      group.extent.has_breaks = true;
    } else {
      group.extent.width = group.end - mark.position;
      extents[index] = group.extent;
      groups.pop_back();
    }
  }
  return extents;
}

class LineBreaker {
 public:
  LineBreaker(size_t indent, size_t columns)
      : margin_(std::max(columns, indent + kNarrowestLine)),
        lines_(indent, ' '),
        groups_({{.indent = indent}}) {}

  std::string lay_out(std::string_view text, std::span<const Mark> marks) && {
    const std::vector<Extent> extents = measure(text, marks);
    size_t written = 0;
    for (size_t index = 0; index < marks.size(); ++index) {
      const Mark& mark = marks[index];
      lines_ += text.substr(written, mark.position - written);
      written = mark.position;
      if (mark.kind == Mark::Kind::kOpen) {
        open(mark.group, extents[index]);
      } else if (mark.kind == Mark::Kind::kBreak) {
        begin_item(extents[index].width);
      } else {
        groups_.pop_back();
      }
    }
    lines_.append(text.substr(written)) += '\n';
    return std::move(lines_);
  }

 private:
  struct OpenGroup {
    size_t indent;
    size_t item_line = 0;  // The `line_start_` of the line on which its latest item began.
    bool breaks_everywhere = false;
  };

  size_t column() const { return lines_.size() - line_start_; }
  bool fits(size_t start, size_t width) const { return start + width <= margin_; }

  void new_line(size_t indent) {
    if (lines_.ends_with(' ')) lines_.pop_back();
    lines_ += '\n';
    line_start_ = lines_.size();
    lines_.append(indent, ' ');
  }

  bool is_better_on_new_line(const Extent& list, size_t indent) const {
    if (fits(column(), list.width) || indent >= column()) return false;
    const size_t room = margin_ - std::min(column(), margin_);
    const bool gains_much = column() - indent > room / 5;
    if (!fits(column(), list.widest_item)) return gains_much || fits(indent, list.widest_item);
    const bool takes_many_lines = list.width > 2 * room;
    return gains_much && takes_many_lines;
  }

  void open(Group group, const Extent& extent) {
    size_t indent = groups_.back().indent;
    if (group == Group::kList && is_better_on_new_line(extent, indent + kContinuationIndent)) {
      indent += kContinuationIndent;
      new_line(indent);
    } else if (extent.has_breaks || group == Group::kAligned) {
      const bool is_aligned = group == Group::kList || group == Group::kAligned;
      indent = column() + (is_aligned ? 0 : kContinuationIndent);
    }
    const bool is_stacked = group == Group::kStack && !fits(column(), extent.width);
    groups_.push_back({indent, line_start_, is_stacked});
  }

  // An item would be easy to miss at the end of one that took several lines.
  void begin_item(size_t width) {
    OpenGroup& group = groups_.back();
    const bool follows_long_item = group.item_line != line_start_;
    const bool needs_room = !fits(column(), width) && group.indent < column();
    if (group.breaks_everywhere || follows_long_item || needs_room) new_line(group.indent);
    group.item_line = line_start_;
  }

  size_t margin_;
  std::string lines_;
  size_t line_start_ = 0;
  std::vector<OpenGroup> groups_;
};

Document enclosed(const char* opening, const Documents& items, const char* closing) {
  Document list = opening;
  if (items.empty()) return list + closing;
  list.open(Group::kList);
  for (const Document& item : items) {
    if (&item != &items.front()) {
      list.append(", ");
      list.allow_break();
    }
    list += item;
  }
  list.close();
  return std::move(list) + closing;
}

}  // namespace

Document& Document::operator+=(const Document& more) {
  for (Mark mark : more.marks_) {
    mark.position += text_.size();
    marks_.push_back(mark);
  }
  text_ += more.text_;
  return *this;
}

std::string Document::lines(size_t indent, size_t columns) const {
  if (indent + text_.size() <= columns) return std::string(indent, ' ').append(text_) + '\n';
  return LineBreaker(indent, columns).lay_out(text_, marks_);
}

Document in_parentheses(const Documents& items) { return enclosed("(", items, ")"); }

Document in_braces(const Documents& items) { return enclosed("{", items, "}"); }

Document hanging(Document head, const Document& tail) {
  head.open(Group::kList);
  head += tail;
  head.close();
  return head;
}

}  // namespace cw::emit
