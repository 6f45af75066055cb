// From the syntax tree to the IR, with no optimisation: this is what -O0 compiles.
#pragma once

#include <functional>

#include "compiler/cart/source.h"
#include "compiler/ir/ir.h"
#include "compiler/syntax/ast.h"
#include "runtime/lua/probe.h"

namespace cw::ir {

// For a counting build (the one that `bench` profiles): numbers a position in a function as a
// "place", to which cycles are attributed.
using PlaceNumbers = std::function<uint32_t(FunctionId, const syntax::Function&, syntax::Position)>;
// The same for an expression inside the place `outer`. It is `outer` if the two share a line.
using PartNumbers = std::function<uint32_t(uint32_t outer, syntax::Position)>;

// Given `places`, it adds the probes that name a place. The charges are the same either way.
Program lower(const syntax::Chunk& chunk, const cart::Source& source,
              const PlaceNumbers& places = {}, const PartNumbers& parts = {});

// Operations on one line usually share a site. Here they do not, and each site has its offset.
Program lower_with_offsets(const syntax::Chunk& chunk, const cart::Source& source);

}  // namespace cw::ir
