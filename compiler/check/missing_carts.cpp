// A call of `load` with a name that no cart of the game answers to.
//
// A `load` that fails just returns, so carts try one name after another: the published cart's, then
// the file's. Calls on neighbouring lines therefore pass if any of them finds its cart.

#include <utility>
#include <variant>

#include "compiler/check/kinds.h"
#include "compiler/check/spelling.h"
#include "compiler/syntax/walk.h"
#include "runtime/lua/p8scii.h"

namespace cw::check {
namespace {

class LoadFinder : private syntax::Walker {
 public:
  explicit LoadFinder(const Subject& cart) : cart_(cart) {}

  Warnings run() && {
    visit(*cart_.chunk.main);
    end_attempts();
    return std::move(warnings_);
  }

 private:
  using Walker::visit;

  void visit(const syntax::Expression& expression) override {
    const auto* call = std::get_if<syntax::Call>(&expression.node);
    if (call != nullptr && global_name(*call->callee) == "load" && !call->arguments.empty()) {
      note_attempt(call->arguments.front());
    }
    Walker::visit(expression);
  }

  void note_attempt(const syntax::Expression& name) {
    const cart::Location place = cart_.source.locate(name.position.offset);
    const bool is_neighbour = place.file_index == last_.file_index && place.line <= last_.line + 1;
    if (!is_neighbour) end_attempts();
    last_ = place;

    const auto* literal = std::get_if<syntax::String>(&name.node);
    if (literal != nullptr && cart_.missing_carts.contains(lua::p8scii_to_utf8(literal->value))) {
      const char* reason =
          literal->value.starts_with('#') ? "; a compiled cart cannot download it" : "";
      failed_.push_back(
          {name.position.offset, "load() will not find " + in_quotes(literal->value) + reason});
    } else {
      one_may_succeed_ = true;
    }
  }

  void end_attempts() {
    if (!one_may_succeed_) warnings_.insert(warnings_.end(), failed_.begin(), failed_.end());
    failed_.clear();
    one_may_succeed_ = false;
  }

  const Subject& cart_;
  Warnings warnings_;
  // The present run of neighbouring calls.
  cart::Location last_;
  Warnings failed_;
  bool one_may_succeed_ = false;
};

}  // namespace

Warnings find_missing_carts(const Subject& cart) {
  const bool has_own_load = uses_in(cart.names.globals, "load").stores != 0;
  return has_own_load ? Warnings() : LoadFinder(cart).run();
}

}  // namespace cw::check
