#include "runtime/host/profiler/call_tree.h"

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <utility>

#include "runtime/host/profiler/tally.h"
#include "runtime/lua/coroutine.h"
#include "runtime/lua/cycles.h"

namespace cw::profiler {
namespace {

using lua::Probe;
using NodeId = uint32_t;

constexpr NodeId kRoot = 0;
// Past this, chains of calls get no longer. Each place still gets its own cycles.
constexpr size_t kMostNodes = 500'000;

// The others only tell where the cycles belong.
constexpr bool is_counted(Probe kind) {
  return kind < Probe::kAfterBody || kind > Probe::kTailCall;
}

struct Activation {
  NodeId caller = kRoot;
  NodeId node = kRoot;
  bool is_leaving = false;  // It has made a tail call.
};

// The cart or one coroutine. The first activation stands for what resumed it.
struct Thread {
  const lua::Coroutine* coroutine = nullptr;
  std::vector<Activation> stack = {Activation{}};
};

class CallTree {
 public:
  void probe(Probe kind, uint32_t place, int32_t owed) {
    settle(owed);
    if (kind == Probe::kStart) restart();
    if (lua::running_coroutine != running_.back()->coroutine) switch_thread(kind);

    std::vector<Activation>& stack = running_.back()->stack;
    if (kind == Probe::kStart || kind == Probe::kEnter) {
      const Activation callee = {.caller = as_caller(stack.back().node)};
      if (stack.back().is_leaving) stack.pop_back();
      stack.push_back(callee);
    } else if (stack.back().is_leaving) {
      stack.pop_back();  // The tail call was of a builtin.
    }

    Activation& top = stack.back();
    if (kind <= Probe::kAfterBody) top.node = find_node(top.caller, place);
    if (is_counted(kind)) ++probes_[lua::probe_number(kind, nodes_[top.node].place)];
    if (kind == Probe::kTailCall && stack.size() > 1) top.is_leaving = true;
    if (kind == Probe::kLeave && stack.size() > 1) stack.pop_back();
    current_ = stack.back().node;
  }

  bool has_counted() const { return !probes_.empty(); }
  std::span<const NodeRecord> nodes() const { return nodes_; }

  Tallies take_tallies() {
    settle(0);
    Tallies taken = {pack(cycles_), pack(probes_)};
    std::ranges::fill(cycles_, 0);
    std::ranges::fill(probes_, 0);
    return taken;
  }

 private:
  void settle(int32_t owed) {
    const int64_t now = lua::cycles_spent() + owed;
    cycles_[cycles_index(current_)] += now - std::exchange(settled_, now);
    cycles_[system_cycles_index(current_)] +=
        lua::system_cycles() - std::exchange(system_settled_, lua::system_cycles());
  }

  void restart() {
    coroutines_.clear();
    cart_ = {};
    running_ = {&cart_};
  }

  void switch_thread(Probe kind) {
    const auto resumer = std::ranges::find(running_, lua::running_coroutine, &Thread::coroutine);
    if (resumer != running_.end()) {
      running_.erase(resumer + 1, running_.end());
      return;
    }
    Thread& resumed = coroutines_[lua::running_coroutine];
    resumed.coroutine = lua::running_coroutine;
    // A new coroutine may have the address of one that was collected.
    if (kind == Probe::kEnter) resumed.stack.resize(1);
    hang_from(current_, resumed.stack);
    running_.push_back(&resumed);
  }

  void hang_from(NodeId resumer, std::vector<Activation>& stack) {
    if (std::exchange(stack.front().node, resumer) == resumer) return;
    for (size_t i = 1; i < stack.size(); ++i) {
      stack[i].caller = as_caller(stack[i - 1].node);
      stack[i].node = find_node(stack[i].caller, nodes_[stack[i].node].place);
    }
  }

  // The node that calls made from `node` hang from.
  NodeId as_caller(NodeId node) {
    std::optional<NodeId>& known = as_caller_[node];
    if (known) return *known;
    const NodeRecord& call = nodes_[node];
    bool folds = nodes_.size() > kMostNodes;
    for (NodeId outer = call.caller; outer != kRoot && !folds; outer = nodes_[outer].caller) {
      folds = nodes_[outer].place == call.place;
    }
    return known.emplace(folds ? call.caller : node);
  }

  NodeId find_node(NodeId caller, uint32_t place) {
    if (place >= last_node_.size()) {
      last_node_.resize(place + 1, kRoot);
      probes_.resize((place + 1) * lua::kProbeKinds);
    }
    NodeId& last = last_node_[place];
    if (last != kRoot && nodes_[last].caller == caller) return last;

    const auto next = static_cast<NodeId>(nodes_.size());
    const auto [entry, is_new] = node_ids_.try_emplace(uint64_t{caller} << 32 | place, next);
    if (is_new) {
      nodes_.push_back({.caller = caller, .place = place});
      cycles_.resize(nodes_.size() * kAmountsPerNode);
      as_caller_.emplace_back();
    }
    return last = entry->second;
  }

  std::vector<NodeRecord> nodes_ = {NodeRecord{}};
  // Since they were last taken.
  std::vector<int64_t> cycles_ = std::vector<int64_t>(kAmountsPerNode);
  std::vector<int64_t> probes_;

  std::vector<std::optional<NodeId>> as_caller_ = {kRoot};  // By node.
  std::vector<NodeId> last_node_;                           // By place.
  std::unordered_map<uint64_t, NodeId> node_ids_;

  Thread cart_;
  std::unordered_map<const lua::Coroutine*, Thread> coroutines_;
  std::vector<Thread*> running_ = {&cart_};  // Each resumed the next.

  NodeId current_ = kRoot;
  int64_t settled_ = 0;
  int64_t system_settled_ = 0;
} tree;

}  // namespace

bool has_counted() { return tree.has_counted(); }

Tallies take_tallies() { return tree.take_tallies(); }

std::span<const NodeRecord> call_tree() { return tree.nodes(); }

}  // namespace cw::profiler

void cw::lua::probe(uint32_t number, int32_t owed) {
  profiler::tree.probe(static_cast<Probe>(number % kProbeKinds), number / kProbeKinds, owed);
}
