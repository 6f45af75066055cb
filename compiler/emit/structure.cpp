#include "compiler/emit/structure.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <stdexcept>
#include <utility>

#include "compiler/ir/flow.h"

namespace cw::emit {
namespace {

// C++ compilers limit how deep braces nest, so deeper code uses `goto`. A `for` always nests, but
// the Lua parser limits those.
constexpr int kDeepestNesting = 48;

// A run of nodes that is one list of statements.
struct Range {
  size_t begin;
  size_t end;
  size_t follower;                  // Where control goes when it runs off the end.
  size_t loop_head = ir::kNoBlock;  // Where `continue` goes.
  size_t loop_exit = ir::kNoBlock;  // Where `break` goes.
  bool is_loop_body = false;
  int depth = 0;

  Range inner(size_t inner_begin, size_t inner_end, size_t inner_follower) const {
    return {inner_begin, inner_end, inner_follower, loop_head, loop_exit, false, depth + 1};
  }
  // Where control goes if it falls through to `node`.
  size_t reached_at(size_t node) const { return node == end ? follower : node; }
};

std::vector<ir::Flow::Blocks> successors_of(const Nodes& nodes) {
  std::vector<ir::Flow::Blocks> successors;
  for (const Node& node : nodes) {
    successors.push_back(node.targets);
  }
  return successors;
}

bool only_breaks(const Statement& statement) {
  return statement.form == Statement::Form::kIf && statement.otherwise.empty() &&
         statement.body.size() == 1 && statement.body.front().form == Statement::Form::kBreak;
}

class Structurer {
 public:
  explicit Structurer(Nodes nodes)
      : nodes_(std::move(nodes)), flow_(successors_of(nodes_)), is_goto_target_(nodes_.size()) {}

  Statements lay_out() {
    Statements body = write({0, nodes_.size(), ir::kNoBlock});
    if (!body.empty() && body.back().form == Statement::Form::kReturn && !body.back().value)
      body.pop_back();
    return body;
  }

 private:
  using Form = Statement::Form;

  Statements write(const Range& range) {
    Statements out;
    for (size_t node = range.begin; node < range.end;) {
      const bool heads_this_loop = range.is_loop_body && node == range.begin;
      if (!heads_this_loop) out.push_back({.form = Form::kLabel, .number = label_of(node)});
      const std::optional<size_t> end = heads_this_loop ? std::nullopt : end_of_loop(node);
      const bool is_loop = end && nests(node + 1, *end, node, range);
      node = is_loop ? write_while(node, *end, range, out) : write_node(node, range, out);
    }
    // Every jump to these labels comes from within the range, so all have been written by now.
    std::erase_if(out, [this](const Statement& each) {
      return each.form == Form::kLabel && !is_goto_target_[each.number];
    });
    return out;
  }

  static int32_t label_of(size_t node) { return static_cast<int32_t>(node); }

  // The node after the last that jumps back to `head`, if any does.
  std::optional<size_t> end_of_loop(size_t head) const {
    const ir::Flow::Blocks& sources = flow_.predecessors(head);
    if (sources.empty() || sources.back() < head) return std::nullopt;
    return sources.back() + 1;
  }

  // Whether [begin, end) can be a body, where only the nodes in [entered_from, end) may lead in.
  bool nests(size_t begin, size_t end, size_t entered_from, const Range& range) const {
    if (range.depth >= kDeepestNesting || begin > end || end > range.end) return false;
    for (size_t node = begin; node < end; ++node) {
      const ir::Flow::Blocks& sources = flow_.predecessors(node);
      if (sources.front() < entered_from || sources.back() >= end) return false;
    }
    return true;
  }

  Statement jump_to(size_t target, const Range& range) {
    if (target == range.loop_head) return {Form::kContinue};
    if (target == range.loop_exit) return {Form::kBreak};
    is_goto_target_[target] = true;
    return {.form = Form::kGoto, .number = label_of(target)};
  }

  void go_on_to(size_t target, size_t next, const Range& range, Statements& out) {
    if (target != range.reached_at(next)) out.push_back(jump_to(target, range));
  }

  // Each of these returns the next node to write.

  size_t write_while(size_t head, size_t end, const Range& range, Statements& out) {
    Statement loop = {Form::kWhile};
    loop.body = write({head, end, head, head, range.reached_at(end), true, range.depth + 1});
    if (!loop.body.empty() && only_breaks(loop.body.front())) {
      loop.origin = loop.body.front().origin;
      loop.value = negate(std::move(*loop.body.front().value));
      loop.body.erase(loop.body.begin());
    }
    out.push_back(std::move(loop));
    return end;
  }

  size_t write_node(size_t id, const Range& range, Statements& out) {
    Node& node = nodes_[id];
    std::ranges::move(node.statements, std::back_inserter(out));
    if (node.exit == Node::Exit::kBranch) return write_branch(id, range, out);
    if (node.exit == Node::Exit::kLoop) return write_for(id, range, out);
    if (node.exit == Node::Exit::kJump) go_on_to(node.targets.front(), id + 1, range, out);
    return id + 1;
  }

  size_t write_for(size_t id, const Range& range, Statements& out) {
    const size_t head = id + 1;
    const size_t end = end_of_loop(head).value();
    const size_t exit = nodes_[id].targets.back();
    if (end > range.end) throw std::logic_error("a `for` loop does not nest");
    const size_t after = range.reached_at(end);
    out.back().body = write({head, end, head, ir::kNoBlock, after, true, range.depth + 1});
    go_on_to(exit, end, range, out);
    return end;
  }

  size_t write_branch(size_t id, const Range& range, Statements& out) {
    Statement& test = out.back();
    size_t near = nodes_[id].targets.front();
    size_t far = nodes_[id].targets.back();
    if (far == range.reached_at(id + 1)) {
      std::swap(near, far);
      test.value = negate(std::move(*test.value));
    }
    const size_t end = far == range.follower ? range.end : far;
    const bool skips_a_run = near == id + 1 && near < end && range.reached_at(end) == far;
    if (skips_a_run && far != range.loop_exit && nests(near, end, id, range))
      return write_if(test, near, end, range);

    test.value = negate(std::move(*test.value));
    test.body.push_back(jump_to(far, range));
    go_on_to(near, id + 1, range, out);
    return id + 1;
  }

  size_t write_if(Statement& test, size_t begin, size_t otherwise, const Range& range) {
    const size_t end = end_of_else(begin - 1, otherwise, range).value_or(otherwise);
    test.body = write(range.inner(begin, otherwise, range.reached_at(end)));
    test.otherwise = write(range.inner(otherwise, end, range.reached_at(end)));
    if (test.body.empty() && !test.otherwise.empty()) {
      std::swap(test.body, test.otherwise);
      test.value = negate(std::move(*test.value));
    }
    return end;
  }

  // There is an `else` if the `then` part ends by jumping over nodes that only the test enters.
  std::optional<size_t> end_of_else(size_t test, size_t otherwise, const Range& range) const {
    const Node& last = nodes_[otherwise - 1];
    const bool goes_on = last.exit == Node::Exit::kJump || last.exit == Node::Exit::kRepeat;
    if (otherwise == range.end || !goes_on) return std::nullopt;
    const size_t target = last.targets.back();
    const size_t end = target == range.follower ? range.end : target;
    const bool only_test_enters = std::ranges::all_of(
        flow_.predecessors(otherwise),
        [&](size_t source) { return source == test || (source >= otherwise && source < end); });
    if (end <= otherwise || !only_test_enters || !nests(otherwise + 1, end, otherwise, range))
      return std::nullopt;
    return end;
  }

  Nodes nodes_;
  ir::Flow flow_;
  std::vector<bool> is_goto_target_;
};

}  // namespace

Statements structure(Nodes nodes) { return Structurer(std::move(nodes)).lay_out(); }

}  // namespace cw::emit
