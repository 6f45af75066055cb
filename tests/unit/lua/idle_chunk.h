// A Lua state in which tests and benchmarks can make strings and tables, with no compiled cart.
#pragma once

#include <algorithm>
#include <deque>
#include <string_view>
#include <vector>

#include "runtime/lua/chunk.h"
#include "runtime/lua/execution.h"

namespace cw::lua {

// What a test puts in these stays alive.
inline Global kept_values[2];

// Runs a chunk that suspends at once. Its names are the runtime's, and then "a" to "z".
class IdleChunk {
 public:
  static constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz";

  static Name letter(size_t index) { return static_cast<Name>(std::size(kRuntimeNames) + index); }

  explicit IdleChunk(std::span<std::byte> arena = {}) {
    for (const std::string_view name : kRuntimeNames) {
      add_name(name);
    }
    for (const char& character : kLetters) {
      // The runtime already has one of these as a name, and a string can be only one name.
      add_name(character == 'n' ? "nn" : std::string_view(&character, 1));
    }
    chunk_.strings = strings_;
    chunk_.name_count = static_cast<uint32_t>(strings_.size());
    chunk_.single_bytes = &single_bytes_;
    chunk_.globals = kept_values;
    chunk_.sites = sites_;
    chunk_.texts = texts_;
    chunk_.measure_frames = [] {};
    chunk_.reset = [] {};
    chunk_.main = [](const Frame*, Closure*, uint32_t, Value, Value, Value) {
      suspend();
      return Results{};
    };
    power_on(arena);
    start(chunk_, kMemoryLimit);
    resume();
  }
  IdleChunk(const IdleChunk&) = delete;
  IdleChunk& operator=(const IdleChunk&) = delete;
  ~IdleChunk() { shut_down(); }

 private:
  static constexpr size_t kMemoryLimit = size_t{256} << 20;

  void add_name(std::string_view text) {
    const auto name = static_cast<Name>(strings_.size());
    const auto fill = [&](auto& literal) {
      std::ranges::copy(text, literal.bytes);
      const uint32_t hash = String::hash_of({literal.bytes, text.size()});
      literal.string = String(static_cast<uint32_t>(text.size()), hash, name);
      return &literal.string;
    };
    strings_.push_back(text.size() == 1 ? fill(single_bytes_.of[static_cast<uint8_t>(text[0])])
                                        : fill(literals_.emplace_back()));
  }

  SingleBytes single_bytes_ = {std::initializer_list<SingleBytes::Named>()};
  std::deque<Literal<16>> literals_;
  std::vector<const String*> strings_;
  Site sites_[1] = {};
  Text texts_[1] = {};
  Chunk chunk_ = {};
};

}  // namespace cw::lua
