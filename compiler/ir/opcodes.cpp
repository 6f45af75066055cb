#include "compiler/ir/opcodes.h"

namespace cw::ir {
namespace {

// The words that opcodes.def is written in.
namespace opcode_table {

using namespace effect;
using namespace kind;

constexpr OperandInfo kAnyValue = {};
constexpr OperandInfo kStored = {.role = Role::kStored};
constexpr OperandInfo kCaptured = {.role = Role::kCaptured};

constexpr OperandInfo checked(Kinds kinds) { return {.accepted = kinds}; }
constexpr OperandInfo proved(Kinds kinds) { return {.required = kinds}; }
constexpr OperandInfo inside(OperandInfo of) { return {Role::kInside, of.accepted, of.required}; }
constexpr OperandInfo stored(OperandInfo of) { return {Role::kStored, of.accepted, of.required}; }

constexpr ResultCount kOne = {.least = 1, .most = 1};
constexpr ResultCount kOneOrMore = {.least = 1, .most = SIZE_MAX};
constexpr ResultCount kTwoOrMore = {.least = 2, .most = SIZE_MAX};
constexpr ResultCount kAnyOrOpen = {.most = SIZE_MAX, .may_be_open = true};

const OpInfo kAll[] = {
#define CW_OPCODE(enumerator, printed_name, ...) {.name = #printed_name, __VA_ARGS__},
#include "compiler/ir/opcodes.def"
};

}  // namespace opcode_table
}  // namespace

const OpInfo& info_of(Op op) { return opcode_table::kAll[static_cast<size_t>(op)]; }

}  // namespace cw::ir
