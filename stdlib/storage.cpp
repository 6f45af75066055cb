#include "stdlib/storage.h"

#include <optional>

#include "runtime/lua/execution.h"
#include "runtime/machine/memory.h"
#include "runtime/machine/state.h"
#include "stdlib/requests.h"

namespace cw::lib {
namespace {

using machine::cart_shelf;
using machine::session;

constexpr int64_t kCyclesPerReloadedByte = 16;
constexpr int32_t kLoaded = 1;
constexpr int32_t kNotFound = -1;

bool is_slot(int32_t slot) { return slot >= 0 && slot < machine::kCartDataSlots; }

// No name means the running cart.
machine::RomName rom_called(std::string_view name) {
  return {.cart = name.empty() ? session.cart : cart_shelf.find(name), .file = name};
}

machine::Transfer transfer(int32_t ram_address, int32_t rom_address, Value size) {
  return {ram_address, rom_address, int_or(size, machine::kRomDataSize)};
}

bool switch_cart(std::string_view name, std::optional<std::string_view> breadcrumb,
                 std::string_view parameter) {
  const machine::Cartridge* cart = cart_shelf.find(name);
  if (cart == nullptr || cart->code == nullptr) {
    cart_shelf.report_missing(name);
    return false;
  }
  return session.switch_to(*cart, breadcrumb, parameter);
}

}  // namespace

bool cartdata(Value id) {
  const std::string_view name = text_argument(id);
  if (!machine::is_cart_data_id(name)) {
    lua::raise("bad cartdata id (it takes 1 to 64 of a-z, 0-9, _ and -)");
  }
  bool existed = false;
  with_memory([&] { existed = machine::cart_data.open(name); });
  return existed;
}

Fixed dget(int32_t slot) {
  if (!is_slot(slot)) return {};
  return Fixed::from_raw(machine::read_u32(machine::cart_data_address(slot)));
}

void dset(int32_t slot, Fixed value) {
  if (is_slot(slot)) machine::write_u32(machine::cart_data_address(slot), value.bits());
}

int32_t reload(int32_t ram_address, int32_t rom_address, Value size, Value cart) {
  const std::string_view name = text_argument(cart);
  const machine::Transfer range = transfer(ram_address, rom_address, size);
  int32_t moved = 0;
  with_memory([&] { moved = cart_shelf.reload(rom_called(name), range); });
  lua::charge_system(moved * kCyclesPerReloadedByte);
  return moved;
}

int32_t cstore(int32_t rom_address, int32_t ram_address, Value size, Value cart) {
  const std::string_view name = text_argument(cart);
  const machine::Transfer range = transfer(ram_address, rom_address, size);
  int32_t moved = 0;
  with_memory([&] { moved = cart_shelf.cstore(rom_called(name), range); });
  return moved;
}

void run(Value parameter) {
  if (is_text(parameter)) {
    const std::string_view text = text_argument(parameter);
    with_memory([&] { session.set_parameter(text); });
  }
  ask_scheduler(machine::Request::kRestart);
}

Results load(Value cart, Value breadcrumb, Value parameter) {
  const std::string_view name = text_argument(cart);
  std::optional<std::string_view> label;
  if (is_text(breadcrumb)) label = text_argument(breadcrumb);
  const std::string_view text = text_argument(parameter);
  bool found = false;
  with_memory([&] { found = switch_cart(name, label, text); });
  session.load_outcome = found ? kLoaded : kNotFound;
  if (found) ask_scheduler(machine::Request::kRestart);
  return results(false, String::from("could not find cart"));
}

Value ls(Value folder) {
  const std::string_view path = text_argument(folder);
  Table* list = Table::make();
  machine::FoldedName entry;
  while (true) {
    lua::on_host_stack([&] { entry = cart_shelf.entry_after(path, entry); });
    if (entry.empty()) return list;
    list->append(String::from(entry.view()));
  }
}

}  // namespace cw::lib
