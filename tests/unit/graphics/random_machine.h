// Random numbers and machine states for property tests. Each may be called only inside a property.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>

namespace cw::machine {

// Inclusive, and spread evenly from the first case on.
int32_t between(int32_t low, int32_t high);
bool one_in(int32_t chances);
int32_t one_of(std::initializer_list<int32_t> values);
int32_t any_number();
// Between the two, or now and then any number.
int32_t usually(int32_t low, int32_t high);

void fill_with_noise(int32_t first, int32_t end);
// Each register is at its default more often than not, as the fast paths need.
void randomise_machine();

// Each form of `actual` must leave RAM as `expected` does, and all must charge the same.
void assert_same_ram(const std::function<void()>& actual, const std::function<void()>& expected);

}  // namespace cw::machine
