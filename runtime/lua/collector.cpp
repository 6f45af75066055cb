#include "runtime/lua/collector.h"

#include "runtime/lua/block.h"
#include "runtime/lua/chunk.h"
#include "runtime/lua/coroutine.h"
#include "runtime/lua/execution.h"
#include "runtime/lua/hash_part.h"
#include "runtime/lua/memo.h"
#include "runtime/lua/string.h"
#include "runtime/lua/string_table.h"
#include "runtime/lua/table.h"

namespace cw::lua {

using heap::Block;

class Collector {
 public:
  enum class Occasion : uint8_t { kSafepoint, kShortage };

  explicit Collector(Occasion occasion) : occasion_(occasion) {}

  void collect() {
    state.cart.heap.collected_bytes += heap::bytes_with_stacks();
    heap::zero_free_runs();
    mark_roots();
    do {
      trace_pending();
    } while (mark_values_of_live_weak_keys());
    for_each_weak_table([](Table& table, Weakness) { clear_dead_entries(table); });
    string_table::forget_unmarked();
    Shape::forget_unmarked();
    release_unmarked_coroutines();
    Fiber::free_pool();
    forget_inherited_slots();
    forget_memos();
    heap::sweep();
  }

 private:
  struct Weakness {
    bool of_keys;
    bool of_values;
  };

  static Weakness weakness_of(const Table& table) {
    const Value mode = metamethod(&table, Name::kMode);
    if (!mode.is_string()) return {};
    const std::string_view letters = mode.string()->text();
    return {letters.find('k') != std::string_view::npos,
            letters.find('v') != std::string_view::npos};
  }

  // As in Lua, strings are never removed from a weak table.
  static bool is_weak_referent(Value value) { return value.is_object() && !value.is_string(); }
  static bool is_dead(Value value) {
    return is_weak_referent(value) && !heap::is_marked(value.object());
  }

  static std::span<Value> slots_of(Table& table) {
    return {table.slots_ + 1, table.shape_->last_slot()};
  }

  [[gnu::always_inline]] void mark_to_trace(void* cell) {
    Block* block = Block::of(cell);
    const uint32_t index = block->index_of(cell);
    if (block->marks.test(index)) return;
    block->marks.set(index);
    block->in_use.clear(index);
    if (block->is_listed) return;
    block->is_listed = true;
    block->next = std::exchange(pending_, block);
  }

  void mark_cell(void* cell) {
    if (cell != nullptr) mark_to_trace(cell);
  }

  void mark_object(Value value) {
    if (!value.is_string()) {
      mark_to_trace(value.object());
    } else if (!value.string()->is_literal()) {
      heap::mark(value.string());
    }
  }

  [[gnu::always_inline]] void mark(Value value) {
    if (value.is_object()) mark_object(value);
  }

  void mark(std::span<const Value> values) {
    for (const Value value : values) {
      mark(value);
    }
  }

  // A long array often holds only numbers or booleans, which a loop with no branch finds quickly.
  void mark_array(std::span<const Value> items) {
    constexpr size_t kLeastLong = 32;
    if (items.size() >= kLeastLong && !items.front().is_object()) {
      uint64_t every_bit = 0;
      for (const Value item : items) {
        every_bit |= item.bits();
      }
      if (!Value::from_bits(every_bit).is_object()) return;
    }
    mark(items);
  }

  [[gnu::no_sanitize_address]] void scan(std::span<const std::byte> memory) {
    const auto* words = reinterpret_cast<const volatile uintptr_t*>(memory.data());
    for (size_t i = 0; i < memory.size() / sizeof(uintptr_t); ++i) {
      const uintptr_t word = words[i];
      mark_cell(heap::find_cell(word));
      if (word % sizeof(Value) != 0) continue;
      mark_cell(heap::find_cell(word % heap::kGranule == 0 ? word - 1 : word + sizeof(Value)));
    }
  }

  void scan(const Fiber& fiber) {
    for (const Segment* segment = fiber.top(); segment != nullptr; segment = segment->below) {
      for (const std::span<const std::byte> range : segment->context.live_ranges()) {
        scan(range);
      }
    }
  }

  void mark_roots() {
    mark(running_chunk->constants);
    for (const Global& global : running_chunk->globals) {
      mark(global.get());
    }
    mark(state.cart.roots);
    mark_cell(running_coroutine);
    scan(state.cart.execution.cart_fiber);

    // Shapes that no table has are worth keeping for the next one, until memory runs low.
    const bool is_tight = pages::free_bytes() < pages::used_bytes() / 4;
    if (!is_tight) Shape::mark_shared();

    CallState& calls = state.cart.calls;
    if (occasion_ == Occasion::kSafepoint) {
      calls.long_list = nullptr;
      calls.long_list_capacity = 0;
      return;
    }
    // In mid-operation, arguments or results may be in transit. They lie among stale ones, so they
    // are scanned conservatively.
    scan(std::as_bytes(std::span(&calls, 1)));
    scan(std::as_bytes(std::span(calls.long_list, calls.long_list_capacity)));
  }

  [[gnu::noinline]] void trace_pending() {
    while (Block* block = pending_) {
      pending_ = block->next;
      block->is_listed = false;
      block->marks.for_each_not_in(block->in_use, Tracer{this, block});
    }
  }

  // A struct, because a lambda cannot portably be marked as always inline.
  struct Tracer {
    Collector* collector;
    Block* block;

    [[gnu::always_inline]] void operator()(uint32_t index) const {
      block->in_use.set(index);
      if (block->kind == CellKind::kTable) {
        collector->trace(*reinterpret_cast<Table*>(block->cell(index)));
      } else {
        collector->trace(*block, block->cell(index));
      }
    }
  };

  void trace(const Block& block, void* cell) {
    switch (block.kind) {
      case CellKind::kBytes:
      case CellKind::kString:
      case CellKind::kTable:
        break;
      case CellKind::kValues:
        mark({static_cast<Value*>(cell), block.cell_size / sizeof(Value)});
        break;
      case CellKind::kClosure:
        mark({reinterpret_cast<Value*>(static_cast<Closure*>(cell)->captures()),
              (block.cell_size - sizeof(Closure)) / sizeof(Value)});
        break;
      case CellKind::kCoroutine:
        trace(*static_cast<Coroutine*>(cell));
        break;
    }
  }

  void trace(Coroutine& coroutine) {
    mark_cell(coroutine.body);
    mark_cell(coroutine.resumer);
    if (coroutine.last_traceback != nullptr) mark(coroutine.last_traceback);
    scan(coroutine.fiber);
  }

  // A part that lies in the table's own block is in its own cell.
  static bool is_inside(const Table& table, const void* part) {
    return Block::of(part) == Block::of(&table);
  }

  static bool is_static(const Value* slots) {
    return slots == Table::no_slots() || slots == running_chunk->environment.data();
  }

  [[gnu::always_inline]] static void mark_buffers(const Table& table) {
    if (!table.shape_->is_literal()) heap::mark(table.shape_);
    if (!is_inside(table, table.slots_) && !is_static(table.slots_)) heap::mark(table.slots_);
    if (table.array_ != nullptr && !is_inside(table, table.array_)) heap::mark(table.array_);
    if (table.hash_ != nullptr) heap::mark(table.hash_);
  }

  [[gnu::always_inline]] void trace(Table& table) {
    if (table.shape_ == nullptr) return;  // A word on a stack pointed to a free cell.
    mark_buffers(table);
    if (table.metatable_ != nullptr) {
      mark_to_trace(table.metatable_);
      const Weakness weakness = weakness_of(table);
      if ((weakness.of_keys || weakness.of_values) && occasion_ == Occasion::kSafepoint) {
        trace_weakly(table, weakness);
        return;
      }
    }
    mark(slots_of(table));
    if (table.array_size_ != 0) mark_array(table.array());
    // A removed key is marked too. Otherwise its node, if it is added again, would depend on when
    // collections ran.
    for (const HashPart::Node& node : table.nodes()) {
      mark(node.key);
      mark(node.value);
    }
  }

  [[gnu::noinline]] void trace_weakly(Table& table, Weakness weakness) {
    has_weak_tables_ = true;
    Block::of(&table)->has_weak_table = true;
    const auto mark_value = [&](Value value) {
      if (!weakness.of_values || !is_weak_referent(value)) mark(value);
    };
    for (const Value value : slots_of(table)) {
      mark_value(value);
    }
    for (const Value value : table.array()) {
      mark_value(value);
    }
    for (const HashPart::Node& node : table.nodes()) {
      const bool key_is_weak = weakness.of_keys && is_weak_referent(node.key);
      if (!key_is_weak) mark(node.key);
      if (!key_is_weak || node.value.is_string()) mark_value(node.value);
    }
  }

  template <typename Visit>
  void for_each_weak_table(Visit visit) const {
    if (!has_weak_tables_) return;
    heap::for_each_block([&](Block& block) {
      if (!block.has_weak_table) return;
      block.marks.for_each_not_in({}, [&](uint32_t index) {
        Table& table = *reinterpret_cast<Table*>(block.cell(index));
        const Weakness weakness = weakness_of(table);
        if (weakness.of_keys || weakness.of_values) visit(table, weakness);
      });
    });
  }

  // A weak key that is alive keeps its value, which may in turn keep other keys.
  bool mark_values_of_live_weak_keys() {
    for_each_weak_table([this](Table& table, Weakness weakness) {
      if (weakness.of_values) return;
      for (const HashPart::Node& node : table.nodes()) {
        if (!is_dead(node.key)) mark(node.value);
      }
    });
    return pending_ != nullptr;
  }

  static void clear_dead_entries(Table& table) {
    constexpr Value kNoKey = Value::from_bits(uint64_t{1} << 32);  // Not nil, and equal to nothing.
    for (Value& value : slots_of(table)) {
      if (is_dead(value)) value = nil;
    }
    table.drop_spare_items();
    for (uint32_t position = 0; position < table.array_size_; ++position) {
      if (is_dead(table.array_[position])) table.set_in_array(position, nil);
    }
    for (HashPart::Node& node : table.nodes()) {
      if (is_dead(node.key) || is_dead(node.value)) node.value = nil;
      if (is_dead(node.key)) node.key = kNoKey;
    }
  }

  Occasion occasion_;
  Block* pending_ = nullptr;
  bool has_weak_tables_ = false;
};

bool collects_always() {
#ifdef CW_COLLECT_ALWAYS
  // It stops after a time, or a cart that spins or recurses deeply would never finish.
  return state.cart.heap.collected_bytes < uint64_t{1} << 30;
#else
  return false;
#endif
}

void heap::collect() {
  on_host_stack([] { Collector(Collector::Occasion::kSafepoint).collect(); });
}

void collect_for_room() {
  // Left out under WebAssembly, where Asyncify slows every function that may switch stacks. That
  // would be every one that allocates.
#ifndef __EMSCRIPTEN__
  if (state.cart.execution.cart_fiber.top() == nullptr) return;
  on_host_stack([] { Collector(Collector::Occasion::kShortage).collect(); });
#endif
}

}  // namespace cw::lua
