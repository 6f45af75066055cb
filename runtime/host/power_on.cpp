#include "runtime/host/power_on.h"

#include "runtime/lua/execution.h"
#include "runtime/machine/bundle.h"
#include "runtime/machine/memory.h"
#include "runtime/machine/state.h"
#include "runtime/machine/text/print.h"

namespace cw::host {
namespace {

constexpr int64_t kFirstOf2020 = 1'577'836'800;

// Imitates the text that the console's prompt leaves on the screen. Some carts use it as input.
void print_boot_text() {
  for (const char* line :
       {"\f7cartwright", "", "\f6a cart compiler", "this screen is the prompt",
        "that a cart starts over", "", "\f7> load cart", "\f6loaded cart.p8", "\f7> run"}) {
    machine::text::print(line);
  }
}

void fill_screen(const cw_config& config) {
  const machine::Defaults& defaults = machine::bundle.defaults;
  const uint8_t* memory = config.screen_memory;
  if (memory == nullptr && config.screen == 0 && !defaults.screen.empty()) {
    memory = defaults.screen.data();
  }
  if (memory != nullptr) {
    machine::write_memory(machine::region::kScreen, memory, machine::kScreenBytes);
  } else if (config.screen == 0 ? defaults.boot_screen : config.screen == CW_SCREEN_BOOT) {
    print_boot_text();
  }
}

void begin_session(const cw_config& config) {
  machine::Session& session = machine::session;
  session.cart = &machine::cart_shelf.first();
  session.seed = Fixed::from_raw(config.seed);
  session.unix_time_in_ticks = kFirstOf2020 * machine::kTicksPerSecond;
  session.constant_memory_stats = (config.flags & CW_REPRODUCIBLE) != 0;
  if (config.parameter != nullptr) session.parameter.assign_as_p8scii(config.parameter);
  if (config.site != nullptr) session.site.emplace().assign_as_p8scii(config.site);
}

}  // namespace

void power_on(const cw_config& config) {
  machine::reset_state();
  lua::power_on({static_cast<std::byte*>(config.arena), config.arena ? config.arena_size : 0});
  machine::cart_shelf = machine::CartShelf(machine::bundle.carts);
  machine::pause_menu.offers_shutdown = (config.flags & CW_OFFER_SHUTDOWN) != 0;
  machine::pause_menu.offers_options = (config.flags & CW_OFFER_OPTIONS) != 0;
  begin_session(config);
  fill_screen(config);
}

}  // namespace cw::host
