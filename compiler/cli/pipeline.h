// From a cart's path to C++, and on to a program: the stages in order.
#pragma once

#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "compiler/cart/cart.h"
#include "compiler/cli/companions.h"
#include "compiler/ir/ir.h"
#include "compiler/syntax/ast.h"
#include "compiler/toolchain/target.h"
#include "runtime/host/common/options.h"

namespace cw::cli {

struct CompileOptions {
  std::string cart;
  std::vector<std::string> companions;  // From --with.
  Search search = Search::kOn;
  bool optimise = true;
  bool debug_info = false;
  uint32_t ram_kib = toolchain::kDefaultRamKib;
  bool verify = false;
  bool trace_guards = false;
  bool quote_source = false;         // Only C++ that someone is to read needs the cart's Lua in it.
  std::vector<std::string> outputs;  // None may be a file that is read.
  host::PlayerOptions defaults;      // Its cpu, screen and memory are built into the program.
  // These go into the machine::Identity, and may be empty.
  std::string title;
  std::string save_folder;
  std::vector<uint8_t> window_icon;
};

struct Translation {
  std::string name;   // The cart's file name without its extensions.
  std::string title;  // From game_title().
  std::string source;
  std::vector<std::string> parts;   // More translation units.
  std::vector<std::string> inputs;  // Every file that was read.
  std::string companions;           // From list_companions().

  // Throws cart::CallError if `output` is one of the inputs.
  void protect_inputs(const std::string& output) const;
};

// The cart's code, followed by the hidden main loop.
syntax::Chunk parse(const cart::Cart& cart);

// Lowers the code, and optimises it if asked to. It warns if type inference gives up.
ir::Program make_ir(const syntax::Chunk& chunk, const cart::Source& source,
                    const CompileOptions& options);

// The title that was given, or else the cart's own, or else its name.
std::string game_title(const Member& first, const CompileOptions& options);

// With `may_divide`, a large cart has parts.
Translation translate(const CompileOptions& options, bool may_divide = false);
Translation translate(const Game& game, const CompileOptions& options, bool may_divide = false);

// The same, where the caller turns each one's code into C++.
using CodeWriter = std::function<std::string(const Member& member, const std::string& name_space)>;
Translation translate(const std::deque<Member>& members, const CompileOptions& options,
                      const CodeWriter& write_code);

// It refers to `translation`.
toolchain::Job job_for(const Translation& translation, const CompileOptions& options);

// Returns the program's bytes.
std::string compile(const Translation& translation, const CompileOptions& options,
                    const toolchain::Target& target);

}  // namespace cw::cli
