// The command line's spelling. That of `bench` is in bench_command.cpp.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cstdio>

#include "compiler/cart/error.h"
#include "compiler/cli/bench_command.h"
#include "compiler/cli/check.h"
#include "compiler/cli/commands.h"
#include "compiler/cli/package.h"
#include "compiler/cli/shared_options.h"
#include "compiler/cli/suggestions.h"
#include "compiler/package/names.h"
#include "compiler/package/platforms.h"
#include "compiler/toolchain/config.h"
#include "compiler/toolchain/system.h"
#include "runtime/host/common/options.h"

namespace cw::cli {
namespace {

constexpr const char* kCartHelp = "A .p8, .p8.png, .p8.rom or .lua file, or - for standard input";

CLI::Validator one_of(const auto& named_things) {
  std::vector<std::string> names;
  names.reserve(named_things.size());
  for (const auto& thing : named_things) {
    names.emplace_back(thing.name);
  }
  return CLI::IsMember(names);
}

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", std::string("cartwright ") + toolchain::kVersion);
    app_.require_subcommand(1);
    app_.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    declare_build();
    declare_run();
    declare_package();
    declare_emit();
    declare_check();
    declare_bench();
  }

  ExitCode execute(int argc, char** argv) {
    std::vector<std::string> words(argv + 1, argv + argc);
    if (!words.empty() && words.front() == "help") {
      words.erase(words.begin());
      words.emplace_back("--help");
    }
    try {
      app_.parse(std::vector(words.rbegin(), words.rend()));
    } catch (const CLI::ParseError& error) {
      if (error.get_exit_code() != 0 && app_.get_subcommands().empty())
        return ask_for_command(words);
      return app_.exit(error) == 0 ? kSuccess : kCallFault;
    }
    options_.outputs = {output_,     depfile_,    player_.record, player_.screenshot,
                        player_.gif, player_.wav, player_.hashes};
    options_.quote_source = emit_->parsed();
    if (check_->parsed()) return check(carts_, check_options_);
    if (bench_->parsed() && !only_dumps()) return bench_command_.execute();
    return reporting_errors([this] {
      if (!dump_.empty()) return dump(options_, dump_);
      if (!dump_after_.empty()) return dump_after(options_, dump_after_);
      if (build_->parsed()) return build(options_, toolchain::find_target(target_), output_);
      if (package_->parsed()) return package_game(options_, package_options_, output_);
      if (emit_->parsed()) return emit_source(options_, output_, depfile_);
      run(options_, toolchain::find_target(target_),
          player_arguments(*run_, [](const std::string&) { return true; }));
    });
  }

 private:
  ExitCode ask_for_command(const std::vector<std::string>& words) const {
    const auto word =
        std::ranges::find_if(words, [](const std::string& each) { return !each.starts_with('-'); });
    if (word == words.end()) {
      std::fputs(app_.help().c_str(), stderr);
      return kCallFault;
    }
    std::vector<std::string> commands = {"help"};
    for (const CLI::App* command : app_.get_subcommands({})) {
      commands.push_back(command->get_name());
    }
    return reporting_errors([&] { throw cart::CallError(suggest_command(*word, commands)); });
  }

  void declare_build() {
    build_ = app_.add_subcommand("build", "Compile a cart to one executable");
    build_->add_option("-o,--output", output_, "Default: the cart's name, in this folder");
    build_->add_option("--target", target_, "What to build for")
        ->check(one_of(toolchain::kTargets))
        ->capture_default_str();
    declare_ram(*build_, target_, options_.ram_kib);
    declare_compile_options(*build_);
    declare_defaults(*build_);
  }

  void declare_run() {
    run_ = app_.add_subcommand("run", "Compile a cart, or find it in the cache, and play it");
    declare_compile_options(*run_);
    run_->add_option("--target", target_, "cortex-m plays under QEMU, headless")
        ->check(CLI::IsMember({"desktop", "cortex-m"}))
        ->capture_default_str();
    declare_ram(*run_, target_, options_.ram_kib);
    declare_player_options(*run_, player_);
  }

  void declare_package() {
    package_ = app_.add_subcommand("package", "Write a zip for each platform, ready to upload");
    PackageOptions& options = package_options_;
    package_->add_option("-o,--output", output_, "The folder for the zips")
        ->type_name("DIR")
        ->required();
    package_->add_option("--target", options.targets, "Default: each whose toolchain is installed")
        ->check(one_of(package::platforms()))
        ->allow_extra_args(false)
        ->take_all();
    package_->add_option("--icon", options.icon, "A square picture. Default: the cart's label")
        ->type_name("F.png");
    package_->add_option("--extra", options.extras, "A file or folder to put in every zip")
        ->type_name("FILE")
        ->allow_extra_args(false)
        ->take_all();
    package_->add_option("--game-version", options.version, "What Windows and macOS show")
        ->capture_default_str();
    package_
        ->add_option("--save-folder", options.save_folder,
                     "Default: the title. Give the old title to keep a renamed game's saves")
        ->type_name("NAME");
    declare_compile_options(*package_);
    declare_defaults(*package_);
  }

  void declare_emit() {
    emit_ = app_.add_subcommand("emit", "Write a cart as C++");
    emit_->add_option("-o,--output", output_,
                      "A folder for a CMake project, or FILE.cpp or - for the cart's C++ alone");
    emit_->add_option("--depfile", depfile_, "Also write a Make rule that lists the files read");
    declare_compile_options(*emit_);
    declare_defaults(*emit_);
    emit_->callback([this] {
      if (output_.empty() && !only_dumps()) throw CLI::RequiredError("--output");
    });
  }

  void declare_check() {
    check_ = app_.add_subcommand("check", "Find errors and likely bugs, and measure the code");
    check_->add_option("CART", carts_, kCartHelp)->required()->take_all();
    check_->add_flag("--strict", check_options_.strict,
                     "Fail a cart that is over the console's limits");
    check_->add_flag("--warnings-as-errors", check_options_.warnings_as_errors,
                     "Fail a cart that has a warning");
  }

  void declare_bench() {
    bench_ = app_.add_subcommand("bench", "Show where a cart's frames go, or compare two versions");
    declare_compile_options(*bench_);
    bench_command_.declare(*bench_);
  }

  void declare_compile_options(CLI::App& command) {
    command.add_option("CART", options_.cart, kCartHelp)->required();
    command
        .add_option_function<int>(
            "-O", [this](int level) { options_.optimise = level > 0; },
            "-O2 (the default) optimises; -O0 is the quickest to build")
        ->check(CLI::IsMember({0, 2}));
    command.add_flag("-g", options_.debug_info, "Keep the cart's names and lines for gdb and perf");
    command.add_option("--with", options_.companions, "Compile in a cart for load() and reload()")
        ->allow_extra_args(false)
        ->take_all();
    command.add_flag_callback(
        "--no-search", [this] { options_.search = Search::kOff; },
        "Compile in no other cart than those given with --with");
    declare_inspection_options(command);
  }

  void declare_inspection_options(CLI::App& command) {
    const auto choose_stage = [this](const std::string& stage) {
      dump_ = stage;
      if (stage != "passes") return;
      // The list needs no cart, so it is printed before one is missed.
      dump_passes();
      throw CLI::Success();
    };
    CLI::Option* stage =
        command.add_option_function<std::string>("--dump", choose_stage, "Print a stage, and stop")
            ->check(CLI::IsMember({"ast", "ir", "passes", "changes"}));
    for (CLI::Option* option :
         {stage,
          command.add_option("--dump-after", dump_after_, "Print the IR after a pass, and stop")
              ->type_name("PASS")
              ->excludes(stage),
          command.add_flag("--verify", options_.verify, "Check the IR after every pass"),
          command.add_flag("--trace-guards", options_.trace_guards,
                           "Have the cart print which way each of the optimiser's guards goes")}) {
      option->group("Inspecting the compiler");
    }
  }

  bool only_dumps() const { return !dump_.empty() || !dump_after_.empty(); }

  void declare_defaults(CLI::App& command) {
    const auto set_title = [this](const std::string& title) {
      package::check_title(title);
      options_.title = title;
    };
    command.add_option_function<std::string>("--title", set_title,
                                             "Default: the cart's first comment, or its name");
    command.option_defaults()->group("The program's defaults");
    host::add_console_options(command, options_.defaults);
  }

  CLI::App app_{"Compiles PICO-8 carts to native programs.", "cartwright"};
  CLI::App* build_ = nullptr;
  CLI::App* run_ = nullptr;
  CLI::App* package_ = nullptr;
  CLI::App* emit_ = nullptr;
  CLI::App* check_ = nullptr;
  CLI::App* bench_ = nullptr;

  CompileOptions options_;
  host::PlayerOptions player_;
  BenchCommand bench_command_{options_, player_};
  std::string target_{toolchain::kDesktop.name};
  std::string output_;
  std::string depfile_;
  std::string dump_;
  std::string dump_after_;
  std::vector<std::string> carts_;
  CheckOptions check_options_;
  PackageOptions package_options_;
};

}  // namespace
}  // namespace cw::cli

int main(int argc, char** argv) {
  using namespace cw::cli;
  cw::toolchain::prepare_process();
  ExitCode result = kCallFault;
  const auto execute = [&] { result = CommandLine().execute(argc, argv); };
  reporting_errors(
      [&] { cw::toolchain::run_on_large_stacks(1, [&] { reporting_errors(execute); }); });
  return result;
}
