#include "compiler/bench/snippet_source.h"

#include "compiler/cart/error.h"
#include "compiler/cart/text.h"
#include "compiler/syntax/parser.h"
#include "compiler/syntax/walk.h"
#include "compiler/toolchain/files.h"

namespace cw::bench {
namespace {

constexpr std::string_view kOwnFile = "(bench)";

// These are taken before the cart can give their names another meaning.
constexpr std::string_view kPrologue = "local __mark, __stat, __flip = poke2, stat, __flip";

// Round 0 is a trial of one loop.
constexpr std::string_view kBatchStart = R"(if _init then _init() end
local __loops_by_snippet = {}
for __round = 0, @ROUNDS@ do
  for __snippet = 1, @SNIPPETS@ do
    for __number = 0, __snippet, __snippet do
      local __loops, __load = __loops_by_snippet[__snippet] or 1, 0;)";

constexpr std::string_view kLoopStart = R"(if __number == @NUMBER@ then
  __mark(0x5f80, @READY@, 0)
  __flip()
  for __loop = 1, __loops do)";

constexpr std::string_view kLoopEnd = R"(  end
  __mark(0x5f80, __number, __loops)
  __load = __stat(1)
  __flip()
  __mark(0x5f80, 0, 0)
end)";

// The trial tells how many loops fit in twelve frames' worth of cycles. The most still leaves room
// for a snippet to count its passes, or to add an item to a table in each.
constexpr std::string_view kBatchEnd = R"(      if __round == 0 and __number ~= 0 then
        __loops_by_snippet[__snippet] =
          __load < 12 / 2000 and 2000 or __load < 12 and 12 \ __load or 1
      end
    end
  end
end)";

// A `return` would end the program.
class ReturnCheck : public syntax::Walker {
 public:
  explicit ReturnCheck(const cart::Source& source) : source_(source) {}

  using Walker::visit;

  void visit(const syntax::Function& /*has_its_own*/) override {}

  void visit(const syntax::Statement& statement) override {
    if (std::holds_alternative<syntax::Return>(statement.node)) {
      throw cart::CartError(source_, statement.position.offset, "there is nothing to return from",
                            "assign the value instead, as in `local y=x*2`");
    }
    Walker::visit(statement);
  }

 private:
  const cart::Source& source_;
};

void append_source(cart::Source& whole, const cart::Source& part) {
  for (uint32_t offset = 0; offset <= part.text().size();) {
    const cart::Location location = part.locate(offset);
    const std::string_view line = part.line_at(offset);
    whole.append_line(line, location.file, location.line);
    offset += line.size() + 1;
  }
}

void append_own(cart::Source& whole, std::string_view text) {
  append_source(whole, cart::Source(std::string(kOwnFile), text));
}

void append_loop(cart::Source& whole, size_t number, const Snippet& snippet) {
  append_own(whole, toolchain::substitute(kLoopStart, {{"@NUMBER@", std::to_string(number)},
                                                       {"@READY@", std::to_string(kReadyMark)}}));
  for (int pass = 0; pass < kPassesInLoop; ++pass) {
    whole.append_line("do local " + std::string(kFenceName) + ";", snippet.file(), 1);
    append_source(whole, snippet.source);
    append_own(whole, "end");
  }
  append_own(whole, kLoopEnd);
}

}  // namespace

Snippet read_snippet(const std::string& code, const std::string& name) {
  Snippet snippet = {code, cart::decode_lua(code, name).source};
  const syntax::Chunk chunk = syntax::parse(snippet.source);
  ReturnCheck(snippet.source).visit_all(chunk.main->body);
  snippet.tokens = chunk.token_count;
  return snippet;
}

cart::Source snippet_source(const cart::Source& cart, const SnippetJob& job) {
  cart::Source whole(cart.files().front());
  whole.set_version(cart.version());
  append_own(whole, kPrologue);
  append_source(whole, cart);
  append_own(whole, toolchain::substitute(kBatchStart,
                                          {{"@SNIPPETS@", std::to_string(job.snippets.size())},
                                           {"@ROUNDS@", std::to_string(job.rounds)}}));
  append_source(whole, job.setup.source);
  append_loop(whole, 0, read_snippet("", "empty loop"));
  for (size_t i = 0; i < job.snippets.size(); ++i) {
    append_loop(whole, i + 1, job.snippets[i]);
  }
  append_own(whole, kBatchEnd);
  return whole;
}

}  // namespace cw::bench
