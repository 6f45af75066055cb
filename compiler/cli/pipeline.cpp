#include "compiler/cli/pipeline.h"

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <iterator>
#include <optional>
#include <utility>

#include "compiler/cart/error.h"
#include "compiler/cli/progress.h"
#include "compiler/emit/bundle.h"
#include "compiler/emit/cart_code.h"
#include "compiler/ir/lower.h"
#include "compiler/ir/verify.h"
#include "compiler/opt/optimise.h"
#include "compiler/syntax/parser.h"
#include "runtime/host/common/png_file.h"
#include "stdlib/main_loop_lua.h"

namespace cw::cli {
namespace {

std::string own_title(const Member& first) {
  return first.cart.title.empty() ? without_cart_extension(first.name) : first.cart.title;
}

emit::BundledCart translate_cart(const Member& member, size_t index, const CodeWriter& write_code) {
  emit::BundledCart bundled{member.name, member.cart.rom, member.cart.label,
                            emit::cart_namespace(member.name, index), ""};
  if (member.chunk) bundled.code = write_code(member, bundled.name_space);
  return bundled;
}

// A program names its sources in error messages, and should not tell where its author keeps them.
void hide_folders(std::vector<std::string>& files, const std::string& first_cart) {
  namespace fs = std::filesystem;
  const auto leaves_here = [](const fs::path& path) {
    return path.has_root_path() || *path.lexically_normal().begin() == "..";
  };
  const fs::path folder = fs::absolute(first_cart).lexically_normal().parent_path();
  for (std::string& file : files) {
    const fs::path shown = leaves_here(file)
                               ? fs::absolute(file).lexically_normal().lexically_relative(folder)
                               : fs::path(file);
    file = shown.generic_string();
  }
}

}  // namespace

void Translation::protect_inputs(const std::string& output) const {
  for (const std::string& input : inputs) {
    std::error_code missing;
    if (std::filesystem::equivalent(input, output, missing)) {
      throw cart::CallError("the output would overwrite " + input + "; choose another name");
    }
  }
}

syntax::Chunk parse(const cart::Cart& cart) {
  return syntax::parse(cart.source, lib::kMainLoopLua);
}

ir::Program make_ir(const syntax::Chunk& chunk, const cart::Source& source,
                    const CompileOptions& options) {
  ir::Program program = ir::lower(chunk, source);
  if (!options.optimise) {
    if (options.verify) ir::verify(program);
  } else if (const auto gave_up = opt::optimise(program, {.verify = options.verify})) {
    std::fprintf(stderr,
                 "cartwright: warning: type inference gave up on %s (%s), so it will run slower\n",
                 source.files().front().c_str(), gave_up->c_str());
  }
  return program;
}

std::string game_title(const Member& first, const CompileOptions& options) {
  return options.title.empty() ? own_title(first) : options.title;
}

Translation translate(const CompileOptions& options, bool may_divide) {
  return translate(gather_carts(options.cart, options.companions, options.search), options,
                   may_divide);
}

Translation translate(const Game& game, const CompileOptions& options, bool may_divide) {
  std::vector<std::string> parts;
  const auto write_code = [&](const Member& member, const std::string& name_space) {
    ir::Program program = make_ir(*member.chunk, member.cart.source, options);
    if (!options.debug_info) hide_folders(program.files, options.cart);
    std::optional<emit::Quotes> quotes;
    if (options.quote_source) quotes.emplace(*member.chunk, member.cart.source);
    const emit::Options how = {.name_space = name_space,
                               .quotes = quotes ? &*quotes : nullptr,
                               .line_directives = options.debug_info,
                               .traces_guards = options.trace_guards};
    if (!may_divide) return emit::cart_code(program, how);
    const emit::DividedCode code = emit::divided_cart_code(program, how);
    std::ranges::transform(code.parts, std::back_inserter(parts), emit::translation_unit);
    return code.main;
  };
  Translation translation = translate(game.members, options, write_code);
  translation.parts = std::move(parts);
  translation.companions = list_companions(game);
  return translation;
}

Translation translate(const std::deque<Member>& members, const CompileOptions& options,
                      const CodeWriter& write_code) {
  Translation translation;
  translation.name = without_cart_extension(members.front().name);
  translation.title = game_title(members.front(), options);

  std::vector<emit::BundledCart> carts;
  for (const Member& member : members) {
    carts.push_back(translate_cart(member, carts.size(), write_code));
    const std::vector<std::string>& files = member.cart.source.files();
    translation.inputs.insert(translation.inputs.end(), files.begin(), files.end());
  }

  const host::PlayerOptions& given = options.defaults;
  machine::Defaults defaults;
  defaults.console_cpu = given.cpu == "console";
  defaults.boot_screen = given.screen == "boot";
  if (given.memory_mib != 0) defaults.memory_mib = given.memory_mib;
  std::vector<uint8_t> screen;
  if (!given.screen.empty() && given.screen != "blank" && !defaults.boot_screen) {
    screen = host::read_screen_png(given.screen);
    defaults.screen = screen;
    translation.inputs.push_back(given.screen);
  }
  for (const std::string& output : options.outputs) {
    translation.protect_inputs(output);
  }
  const std::string name = options.title.empty() ? translation.name : options.title;
  const std::string first_title = own_title(members.front());
  const machine::Identity identity = {.title = translation.title,
                                      .name = name,
                                      .own_title = first_title,
                                      .save_folder = options.save_folder,
                                      .icon = options.window_icon};
  translation.source = emit::bundle(identity, carts, defaults);
  return translation;
}

toolchain::Job job_for(const Translation& translation, const CompileOptions& options) {
  return {.source = translation.source,
          .title = translation.title,
          .optimise = options.optimise,
          .debug_info = options.debug_info,
          .ram_kib = options.ram_kib,
          .parts = translation.parts};
}

std::string compile(const Translation& translation, const CompileOptions& options,
                    const toolchain::Target& target) {
  const std::string doing = "compiling " + translation.name + "...";
  const Progress progress;
  progress.show(doing);
  toolchain::Job job = job_for(translation, options);
  job.report_progress = [&](size_t done, size_t all) {
    progress.show(doing + " " + std::to_string(done) + " of " + std::to_string(all));
  };
  return target.build(job);
}

}  // namespace cw::cli
