#include "compiler/cli/mentions.h"

#include <algorithm>
#include <string_view>

#include "compiler/check/names.h"
#include "compiler/syntax/walk.h"
#include "runtime/lua/p8scii.h"

namespace cw::cli {
namespace {

constexpr size_t kReloadFileArgument = 3;
constexpr size_t kLongestName = 255;
constexpr std::string_view kListSeparators = ",;|\n";

class MentionFinder : public syntax::Walker {
 public:
  using Walker::visit;

  void visit(const syntax::Expression& expression) override {
    if (expression.position.hidden) return;
    const auto* call = std::get_if<syntax::Call>(&expression.node);
    if (call != nullptr && check::global_name(*call->callee) == "reload") {
      visit_reload(call->arguments);
      return;
    }
    if (call != nullptr && check::global_name(*call->callee) == "load") note_load(call->arguments);
    if (const auto* literal = std::get_if<syntax::String>(&expression.node)) {
      note_literal(literal->value);
    }
    note_function(check::global_name(expression));
    Walker::visit(expression);
  }

  Mentions mentions() const {
    Mentions result{.loaded = {}, .reloaded = reload_arguments_, .certain = load_arguments_};
    result.certain.insert(reload_arguments_.begin(), reload_arguments_.end());
    if (may_load_) result.loaded = words_;
    if (may_reload_any_) result.reloaded.insert(words_.begin(), words_.end());
    return result;
  }

 private:
  void visit_reload(const syntax::ExpressionList& arguments) {
    for (size_t i = 0; i < arguments.size(); ++i) {
      const auto* literal = std::get_if<syntax::String>(&arguments[i].node);
      if (i == kReloadFileArgument && literal != nullptr) {
        reload_arguments_.insert(lua::p8scii_to_utf8(literal->value));
        continue;
      }
      const bool spreads = i + 1 == arguments.size() && arguments[i].is_multi_valued();
      if (i == kReloadFileArgument || spreads) may_reload_any_ = true;
      visit(arguments[i]);
    }
  }

  void note_load(const syntax::ExpressionList& arguments) {
    if (arguments.empty()) return;
    if (const auto* literal = std::get_if<syntax::String>(&arguments.front().node)) {
      load_arguments_.insert(lua::p8scii_to_utf8(literal->value));
    }
  }

  void note_literal(std::string_view text) {
    note_word(text);
    while (!text.empty()) {
      const std::string_view word = text.substr(0, text.find_first_of(kListSeparators));
      note_word(word);
      text.remove_prefix(std::min(text.size(), word.size() + 1));
    }
  }

  void note_word(std::string_view word) {
    // Size-coded carts call functions by name, through _ENV.
    note_function(word);
    if (word.size() <= kLongestName) words_.insert(lua::p8scii_to_utf8(word));
  }

  void note_function(std::string_view name) {
    if (name == "load") may_load_ = true;
    if (name == "reload") may_reload_any_ = true;
  }

  std::set<std::string> words_;
  std::set<std::string> load_arguments_;
  std::set<std::string> reload_arguments_;
  bool may_load_ = false;
  bool may_reload_any_ = false;
};

}  // namespace

Mentions find_mentions(const syntax::Chunk& chunk) {
  MentionFinder finder;
  finder.visit(*chunk.main);
  return finder.mentions();
}

}  // namespace cw::cli
