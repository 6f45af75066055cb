// A program's whole translation unit: each cart's code and data, and the machine::Bundle that
// lists them for the runtime.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "runtime/machine/bundle.h"

namespace cw::emit {

struct BundledCart {
  std::string name;  // As machine::Cartridge::name.
  std::span<const uint8_t> rom;
  std::span<const uint8_t> label;
  std::string name_space;
  std::string code;  // From cart_code(). Empty for a cart that is only data.
};

// A namespace for a program's cart number `index`, which recalls its name.
std::string cart_namespace(const std::string& name, size_t index);

// Puts the runtime's headers before some code.
std::string translation_unit(const std::string& code);

std::string bundle(const machine::Identity& identity, const std::vector<BundledCart>& carts,
                   const machine::Defaults& defaults);

}  // namespace cw::emit
