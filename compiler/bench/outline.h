// The shape of a program's source: its lines, functions and loops, and the places in them.
//
// A place is what cycles are counted against: a statement without its blocks, the condition of an
// `if`, `elseif` or `until`, a part of one of those that is on another line, or a function's first
// or last word. Each has one line, one function and at most one innermost loop, so that lines,
// functions and loops all add up from places.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "compiler/cart/source.h"
#include "compiler/ir/ir.h"
#include "compiler/syntax/ast.h"

namespace cw::bench {

// The first line, function and place all stand for the built-in main loop, which has no source.
inline constexpr uint32_t kMainLoop = 0;

// It points into the syntax trees. All text is UTF-8.
class Outline {
 public:
  struct Line {
    std::string file;
    uint32_t number = 0;
    std::string text;

    // "game.p8:12"
    std::string where() const;
    // The text without its indentation.
    std::string code() const;
  };

  struct Function {
    std::string name;
    uint32_t entry = 0;  // A place.
    ir::FunctionId id = ir::kMain;
    const syntax::Function* source = nullptr;
    const syntax::Chunk* chunk = nullptr;
    bool has_environment = false;  // As ir::Program's.
  };

  struct Loop {
    std::string_view keyword;  // "for", "while", "repeat" or "goto".
    uint32_t head = 0;         // A place.
    std::optional<uint32_t> outer;
    // The loop itself, or from a label to the last `goto` back to it.
    std::span<const syntax::Statement> statements;
  };

  struct Place {
    uint32_t line = 0;
    uint32_t function = 0;
    std::optional<uint32_t> loop = {};
    const syntax::Statement* statement = nullptr;
    const syntax::Expression* condition = nullptr;
    std::optional<uint32_t> part_of = {};  // The place of its statement or condition.
  };

  explicit Outline(const std::string& cart_file);

  // Adds a cart, and returns its counting build.
  ir::Program add(const syntax::Chunk& chunk, const cart::Source& source);

  std::optional<uint32_t> find_line(const std::string& file, uint32_t number) const;

  std::vector<Line> lines;  // In order within each file.
  std::vector<Function> functions;
  std::vector<Loop> loops;
  std::vector<Place> places;

 private:
  class Surveyor;

  using LineStarts = std::map<uint32_t, uint32_t>;  // Each line, by its offset in one source.

  LineStarts add_lines(const cart::Source& source);

  std::map<std::pair<std::string, uint32_t>, uint32_t> line_ids_;
};

}  // namespace cw::bench
