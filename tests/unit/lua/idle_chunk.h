// A Lua state in which tests and benchmarks can make strings and tables, with no compiled cart.
#pragma once

#include <string_view>
#include <vector>

#include "runtime/lua/chunk.h"
#include "runtime/lua/state.h"

namespace cw::lua {

// Runs a chunk that suspends at once. Its names are the runtime's, and then "a" to "z".
class IdleChunk {
 public:
  static constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz";

  static Name letter(size_t index) { return static_cast<Name>(std::size(kRuntimeNames) + index); }

  IdleChunk() {
    for (const std::string_view name : kRuntimeNames) {
      texts_.push_back({name.data(), static_cast<uint32_t>(name.size())});
    }
    for (const char& character : kLetters) {
      // The runtime already has one of these as a name, and a string can be only one name.
      texts_.push_back(character == 'n' ? Text{"nn", 2} : Text{&character, 1});
    }
    constants_.resize(texts_.size());
    chunk_.string_texts = texts_;
    chunk_.name_count = static_cast<uint32_t>(texts_.size());
    chunk_.constants = constants_;
    chunk_.sites = sites_;
    chunk_.texts = texts_;
    chunk_.reset = [] {};
    chunk_.main = [](const Frame*, Closure*, uint32_t, Value, Value, Value) {
      suspend();
      return Results{};
    };
    start(chunk_, kMemoryLimit);
    resume();
  }
  IdleChunk(const IdleChunk&) = delete;
  IdleChunk& operator=(const IdleChunk&) = delete;
  ~IdleChunk() { shut_down(); }

 private:
  static constexpr size_t kMemoryLimit = size_t{256} << 20;

  std::vector<Text> texts_;
  std::vector<Value> constants_;
  Site sites_[1] = {};
  Chunk chunk_ = {};
};

}  // namespace cw::lua
