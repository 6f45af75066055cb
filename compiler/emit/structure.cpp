#include "compiler/emit/structure.h"

#include <algorithm>
#include <optional>

#include "compiler/ir/flow.h"

namespace cw::emit {
namespace {

constexpr size_t kNowhere = SIZE_MAX;
constexpr int kDeepestNesting = 48;

// Blocks are named by position.
struct Range {
  size_t begin;
  size_t end;
  size_t follower;              // Where control goes when it runs off the end.
  size_t loop_head = kNowhere;  // Where `continue` goes,
  size_t loop_exit = kNowhere;  // and `break`.
  bool is_loop_body = false;
  int depth = 0;

  Range inner(size_t inner_begin, size_t inner_end, size_t inner_follower) const {
    return {inner_begin, inner_end, inner_follower, loop_head, loop_exit, false, depth + 1};
  }
};

class Structurer {
 public:
  Structurer(const ir::Function& function, const std::vector<BlockText>& blocks)
      : function_(function), blocks_(blocks), flow_(function), is_goto_target_(blocks.size()) {}

  std::string text() {
    write({0, blocks_.size(), kNowhere});
    std::string result;
    size_t indent = 1;
    std::string directive;  // A #line holds for one line only, so it is repeated.
    for (const std::string& line : lines_) {
      if (line.starts_with('#')) directive = line + '\n';
      if (line.empty() || line.front() == '#') continue;
      if (line.front() == '}') --indent;
      result.append(directive).append(2 * indent, ' ');
      result += line + '\n';
      if (line.back() == '{') ++indent;
    }
    return result;
  }

 private:
  // Room for a label, which is filled in once all the jumps to it have been written.
  struct LabelSlot {
    size_t block;
    size_t line;
  };

  std::optional<size_t> loop_end(size_t block) const {
    const std::vector<size_t>& sources = flow_.predecessors(block);
    if (sources.empty() || sources.back() < block) return std::nullopt;
    return sources.back();
  }

  bool is_entered_only_from(size_t begin, size_t end, size_t from) const {
    for (size_t block = begin; block < end; ++block) {
      const std::vector<size_t>& sources = flow_.predecessors(block);
      if (!sources.empty() && (sources.front() < from || sources.back() >= end)) return false;
    }
    return true;
  }

  std::string label(size_t block) const {
    return "label_" + std::to_string(function_.blocks[block].label);
  }

  void write(const Range& range) {
    std::vector<LabelSlot> slots;
    for (size_t block = range.begin; block < range.end;) {
      const bool continues_loop = range.is_loop_body && block == range.begin;
      if (!continues_loop) {
        slots.push_back({block, lines_.size()});
        lines_.resize(lines_.size() + 3);
      }
      const std::optional<size_t> last = loop_end(block);
      const bool is_loop = !continues_loop && last && nests(block + 1, *last + 1, block, range);
      block = is_loop ? write_loop(block, *last + 1, range) : write_block(block, range);
    }
    place_labels(slots);
  }

  // A `goto` may not pass a declaration, so what lies between two labels is a scope of its own.
  void place_labels(const std::vector<LabelSlot>& slots) {
    size_t scope_start = kNowhere;
    for (const LabelSlot& slot : slots) {
      const bool is_used = is_goto_target_[slot.block];
      if (is_used) lines_[slot.line + 1] = label(slot.block) + ":;";
      if (is_used && scope_start != kNowhere && declares(scope_start, slot.line)) {
        lines_[scope_start] = "{";
        lines_[slot.line] = "}";
      }
      if (is_used || scope_start == kNowhere) scope_start = slot.line + 2;
    }
  }

  bool declares(size_t from, size_t to) const {
    return std::any_of(lines_.begin() + static_cast<ptrdiff_t>(from),
                       lines_.begin() + static_cast<ptrdiff_t>(to),
                       [](const std::string& line) { return line.starts_with(kDeclarationStart); });
  }

  bool nests(size_t begin, size_t end, size_t entered_from, const Range& range) const {
    return range.depth < kDeepestNesting && begin <= end && end <= range.end &&
           is_entered_only_from(begin, end, entered_from);
  }

  // Where control goes from just before `block`, if nothing says otherwise.
  static size_t reached_at(size_t block, const Range& range) {
    return block == range.end ? range.follower : block;
  }

  size_t write_loop(size_t head, size_t end, const Range& range) {
    lines_.emplace_back("while (true) {");
    write({head, end, head, head, reached_at(end, range), true, range.depth + 1});
    lines_.emplace_back("}");
    return end;
  }

  std::string jump_text(size_t target, const Range& range) {
    if (target == range.loop_head) return "continue;";
    if (target == range.loop_exit) return "break;";
    is_goto_target_[target] = true;
    return "goto " + label(target) + ";";
  }

  // Returns the next block to write.
  size_t write_block(size_t block, const Range& range) {
    if (!flow_.is_reached(block)) return block + 1;
    const BlockText& text = blocks_[block];
    lines_.insert(lines_.end(), text.statements.begin(), text.statements.end());
    const std::vector<ir::Label>& targets = function_.blocks[block].terminator().targets;
    if (targets.empty()) return block + 1;

    const size_t next = reached_at(block + 1, range);
    size_t near = flow_.position(targets.front());
    if (targets.size() == 2) {
      size_t far = flow_.position(targets.back());
      std::string if_near = "if (" + text.condition.text + ")";
      std::string if_far = "if (!" + text.condition.wrapped() + ")";
      if (far == next) {
        std::swap(near, far);
        std::swap(if_near, if_far);
      }
      const size_t end = far == range.follower ? range.end : far;
      const bool leaves_loop = far == range.loop_exit;
      if (near == block + 1 && near < end && !leaves_loop && nests(near, end, block, range)) {
        return write_if(if_near, near, end, range);
      }
      lines_.push_back(if_far + " " + jump_text(far, range));
    }
    if (near != next) lines_.push_back(jump_text(near, range));
    return block + 1;
  }

  size_t write_if(const std::string& test, size_t begin, size_t otherwise, const Range& range) {
    lines_.push_back(test + " {");
    const std::optional<size_t> end = end_of_else(begin - 1, otherwise, range);
    write(range.inner(begin, otherwise, reached_at(end.value_or(otherwise), range)));
    if (end) {
      lines_.emplace_back("} else {");
      write(range.inner(otherwise, *end, reached_at(*end, range)));
    }
    lines_.emplace_back("}");
    return end.value_or(otherwise);
  }

  // There is an `else` if the `then` part ends by jumping over blocks that only the test enters.
  std::optional<size_t> end_of_else(size_t test, size_t otherwise, const Range& range) const {
    const std::vector<ir::Label>& targets = function_.blocks[otherwise - 1].terminator().targets;
    if (otherwise == range.end || targets.size() != 1) return std::nullopt;
    const size_t target = flow_.position(targets.front());
    const size_t end = target == range.follower ? range.end : target;
    const std::vector<size_t>& sources = flow_.predecessors(otherwise);
    const bool only_test_enters = std::ranges::all_of(sources, [&](size_t source) {
      return source == test || (source >= otherwise && source < end);
    });
    if (end <= otherwise || !only_test_enters || !nests(otherwise + 1, end, otherwise, range))
      return std::nullopt;
    return end;
  }

  const ir::Function& function_;
  const std::vector<BlockText>& blocks_;
  ir::Flow flow_;
  std::vector<bool> is_goto_target_;
  std::vector<std::string> lines_;
};

}  // namespace

std::string structure(const ir::Function& function, const std::vector<BlockText>& blocks) {
  return Structurer(function, blocks).text();
}

}  // namespace cw::emit
