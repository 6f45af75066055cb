#include "compiler/opt/passes.h"

#include <algorithm>
#include <utility>

#include "compiler/opt/arity.h"
#include "compiler/opt/bound_methods.h"
#include "compiler/opt/charges.h"
#include "compiler/opt/class_constants.h"
#include "compiler/opt/constant_tables.h"
#include "compiler/opt/constants.h"
#include "compiler/opt/copies.h"
#include "compiler/opt/copying_loops.h"
#include "compiler/opt/dead_code.h"
#include "compiler/opt/direct_calls.h"
#include "compiler/opt/early_fields.h"
#include "compiler/opt/filling_loops.h"
#include "compiler/opt/first_keys.h"
#include "compiler/opt/foreach_loops.h"
#include "compiler/opt/guards.h"
#include "compiler/opt/initialisation.h"
#include "compiler/opt/inlining.h"
#include "compiler/opt/invariants.h"
#include "compiler/opt/iterators.h"
#include "compiler/opt/known_results.h"
#include "compiler/opt/layouts.h"
#include "compiler/opt/lookup_tables.h"
#include "compiler/opt/named_keys.h"
#include "compiler/opt/nested_captures.h"
#include "compiler/opt/numeric_strings.h"
#include "compiler/opt/outlining.h"
#include "compiler/opt/prune.h"
#include "compiler/opt/repeated_reads.h"
#include "compiler/opt/set_up.h"
#include "compiler/opt/settled_boxes.h"
#include "compiler/opt/shared_tables.h"
#include "compiler/opt/spare_items.h"
#include "compiler/opt/stack_checks.h"
#include "compiler/opt/string_builders.h"
#include "compiler/opt/tail_calls.h"
#include "compiler/opt/tuples.h"
#include "compiler/opt/type_tests.h"
#include "compiler/opt/unboxing.h"
#include "compiler/opt/unpolled_loops.h"
#include "compiler/opt/whole_lists.h"

namespace cw::opt {
namespace {

namespace pass {

using fact::kAllTyped;
using fact::kCallGraph;
using fact::kTypes;

template <void (*kRun)(ir::Program&)>
void on_program(Context& context) {
  kRun(context.program);
}

template <void (*kRun)(ir::Program&, AbstractHeap&)>
void with_heap(Context& context) {
  kRun(context.program, context.inference.heap.value());
}

void infer(Context& context) { context.inference = infer_types(context.program); }

void choose_keys(Context& context) { choose_among_named_keys(context.program, context.inference); }

constexpr Pass kSettledBoxes = {.name = "settled_boxes", .run = on_program<remove_settled_boxes>};
constexpr Pass kInference = {
    .name = "inference", .run = infer, .gives = kTypes | kCallGraph | kAllTyped};
constexpr Pass kPrune = {.name = "prune", .run = on_program<prune>, .needs = kTypes};
constexpr Pass kInitialisation = {
    .name = "initialisation", .run = on_program<prove_globals_initialised>, .needs = kCallGraph};
constexpr Pass kIterators = {.name = "iterators",
                             .run = on_program<inline_iterators>,
                             .needs = kTypes,
                             .outdates = kCallGraph | kAllTyped};
constexpr Pass kForeachLoops = {.name = "foreach_loops",
                                .run = on_program<expand_foreach>,
                                .needs = kTypes,
                                .outdates = kCallGraph | kAllTyped};
constexpr Pass kOpenLists = {.name = "open_lists",
                             .run = on_program<close_open_lists>,
                             .needs = kTypes,
                             .outdates = kAllTyped};
constexpr Pass kTailCalls = {.name = "tail_calls",
                             .run = on_program<resolve_tail_calls>,
                             .needs = kTypes | kCallGraph,
                             .outdates = kAllTyped};
constexpr Pass kUnusedResults = {.name = "unused_results",
                                 .run = on_program<trim_results>,
                                 .needs = kTypes | kCallGraph,
                                 .outdates = kAllTyped};
constexpr Pass kKnownResults = {.name = "known_results",
                                .run = with_heap<use_known_results>,
                                .needs = kTypes,
                                .outdates = kAllTyped};
constexpr Pass kTypeTests = {
    .name = "type_tests", .run = on_program<test_types_directly>, .needs = kTypes};
constexpr Pass kNumericStrings = {
    .name = "numeric_strings", .run = on_program<convert_numeric_strings>, .needs = kTypes};
constexpr Pass kNamedKeys = {
    .name = "named_keys", .run = choose_keys, .needs = kTypes, .outdates = kAllTyped};
constexpr Pass kGuards = {.name = "guards",
                          .run = with_heap<guard_likely_callees>,
                          .needs = kTypes | kCallGraph,
                          .outdates = kAllTyped};
constexpr Pass kConstants = {
    .name = "constants", .run = on_program<propagate_constants>, .outdates = kAllTyped};
constexpr Pass kCopies = {.name = "copies", .run = on_program<propagate_copies>};
constexpr Pass kEarlyFields = {
    .name = "early_fields", .run = on_program<find_early_fields>, .needs = kTypes};
constexpr Pass kBoundMethods = {
    .name = "bound_methods", .run = with_heap<use_bound_methods>, .needs = kTypes | kAllTyped};
constexpr Pass kNestedCaptures = {.name = "nested_captures",
                                  .run = with_heap<flatten_nested_captures>,
                                  .needs = kTypes | kAllTyped};
constexpr Pass kRepeatedReads = {.name = "repeated_reads",
                                 .run = with_heap<remove_repeated_reads>,
                                 .needs = kTypes | kCallGraph | kAllTyped,
                                 .outdates = kAllTyped};
constexpr Pass kInlining = {.name = "inlining",
                            .run = on_program<inline_calls>,
                            .needs = kTypes | kCallGraph | kAllTyped,
                            .outdates = kAllTyped};
constexpr Pass kWholeLists = {
    .name = "whole_lists", .run = on_program<make_lists_at_once>, .outdates = kAllTyped};
constexpr Pass kDeadCode = {
    .name = "dead_code", .run = on_program<remove_dead_code>, .needs = kTypes};
constexpr Pass kUnboxing = {.name = "unboxing",
                            .run = with_heap<unbox_local_objects>,
                            .needs = kTypes,
                            .outdates = kAllTyped};
constexpr Pass kDirectCalls = {.name = "direct_calls",
                               .run = with_heap<make_calls_direct>,
                               .needs = kTypes | kCallGraph | kAllTyped,
                               .gives = fact::kDirectCalls};
constexpr Pass kLayouts = {
    .name = "layouts", .run = with_heap<lay_out_tables>, .needs = kTypes | kAllTyped};
constexpr Pass kClassConstants = {.name = "class_constants",
                                  .run = with_heap<cache_class_constants>,
                                  .needs = kTypes | kAllTyped};
constexpr Pass kTuples = {
    .name = "tuples", .run = with_heap<index_tuples_directly>, .needs = kTypes | kAllTyped};
constexpr Pass kLookupTables = {
    .name = "lookup_tables", .run = with_heap<find_lookup_tables>, .needs = kTypes | kAllTyped};
constexpr Pass kFirstKeys = {
    .name = "first_keys", .run = with_heap<renumber_from_first_keys>, .needs = kTypes | kAllTyped};
constexpr Pass kSpareItems = {
    .name = "spare_items", .run = with_heap<leave_room_for_items>, .needs = kTypes | kAllTyped};
constexpr Pass kInvariants = {.name = "invariants",
                              .run = with_heap<hoist_invariant_reads>,
                              .needs = kTypes | kCallGraph | kAllTyped};
constexpr Pass kFillingLoops = {.name = "filling_loops",
                                .run = on_program<announce_filling_loops>,
                                .needs = kTypes | kCallGraph | kAllTyped};
constexpr Pass kCharges = {.name = "charges", .run = on_program<merge_charges>, .needs = kTypes};
constexpr Pass kSharedTables = {.name = "shared_tables",
                                .run = on_program<share_constant_tables>,
                                .needs = kTypes | fact::kDirectCalls};
constexpr Pass kConstantTables = {
    .name = "constant_tables", .run = on_program<make_tables_from_data>, .needs = kTypes};
constexpr Pass kOutlining = {.name = "outlining",
                             .run = on_program<outline_long_functions>,
                             .needs = kTypes | kAllTyped | fact::kDirectCalls};
constexpr Pass kStringBuilders = {
    .name = "string_builders", .run = on_program<build_strings_in_place>, .needs = kTypes};
constexpr Pass kUnpolledLoops = {.name = "unpolled_loops",
                                 .run = on_program<copy_loops_without_polls>,
                                 .needs = kTypes | kCallGraph | kAllTyped};
constexpr Pass kCopyingLoops = {
    .name = "copying_loops", .run = on_program<copy_tables_at_once>, .needs = kTypes};
constexpr Pass kSetUp = {.name = "set_up",
                         .run = on_program<find_set_up_code>,
                         .needs = kCallGraph | fact::kDirectCalls};
constexpr Pass kStackChecks = {.name = "stack_checks",
                               .run = on_program<place_stack_checks>,
                               .needs = kCallGraph | fact::kDirectCalls};

constexpr std::string_view kAfterInference = "No later pass should pay for code that never runs.";

// Each round lets the next inference see more.
constexpr Step kPipeline[] = {
    {&kSettledBoxes, "A box has one type for all its life, and a register need not."},
    {&kInference, "Finds which builtins the loops really call."},
    {&kPrune, kAfterInference},
    {&kInitialisation, "Keeps the first nil out of the next inference's globals."},
    {&kOpenLists, "The `all` of `all(f())` needs its one argument in a register."},
    {&kIterators, "Gives each loop's variables a type that is never nil."},
    {&kForeachLoops, "Shows the call inside `foreach` to guards and inlining."},

    {&kInference, "Types the new loops."},
    {&kPrune, kAfterInference},
    {&kInitialisation, "Fewer calls are unknown now, so it proves more."},
    {&kOpenLists, "A self call can become a jump only with a fixed list of arguments."},
    {&kTailCalls, "A function that bounces cannot be trimmed or inlined."},
    {&kOpenLists, "The results of what were tail calls can be closed now."},
    {&kUnusedResults, "Needs every caller's count of results."},
    {&kKnownResults, "Needs calls with a fixed number of results."},
    {&kTypeTests, "Takes the calls of `type` whose answer is not known."},
    {&kNumericStrings, "Needs fixed lists of arguments. A string might have a fraction."},
    {&kNamedKeys, "The next inference then sees one field on each path."},
    {&kGuards, "The next inference then sees one callee on each path."},
    {&kConstants, "Decides branches for the next inference."},
    {&kCopies, "A test then narrows the same register that later code reads."},
    {&kEarlyFields, "Needs `setmetatable` seen through. A field that is there inherits nothing."},

    {&kInference, "Finds the calls that have one callee."},
    {&kPrune, "Inlining judges a function by its size."},
    {&kInlining, "Gives each copy types of its own, and objects a chance to stay local."},

    {&kInference, "Types each inlined copy apart."},
    {&kPrune, kAfterInference},
    {&kBoundMethods, "Only an inlined method shows both its object and its captures."},
    {&kNestedCaptures, "Only an inlined function leaves its caller reading its captures."},
    {&kRepeatedReads, "Inlining has brought reads together, and one inference is still to come."},
    {&kOpenLists, "An inlined `...` has a known length."},
    {&kIterators, "An `all` that is inherited through `_ENV` is only now sure to be found."},
    {&kForeachLoops, "So is such a `foreach`."},
    {&kKnownResults, "An inlined `type(x)` may have one answer."},
    {&kConstants, "Folds what was passed to inlined copies, and those answers."},
    {&kNumericStrings, "A string may have been passed to an inlined copy."},
    {&kPrune, "Drops the branches just decided, whose uses would keep objects boxed."},
    {&kWholeLists, "Unboxing takes only tables that are made in one step."},
    {&kDeadCode, "An unread use would keep an object boxed."},
    {&kUnboxing, "The last pass to change what flows where."},
    {&kEarlyFields, "A caller may add fields to what an inlined constructor made."},

    {&kInference, "The types that the C++ is written in."},
    {&kPrune, kAfterInference},
    {&kDirectCalls, "Signatures need the final types."},
    {&kLayouts, "Needs the final set of tables at each access."},
    {&kTuples, "Needs the final set of tables at each access."},
    {&kLookupTables, "Needs every use of each table."},
    {&kSpareItems, "Needs the final set of tables at each store."},
    {&kFirstKeys, "Takes only look-up tables, and hides their keys from inference."},
    {&kDeadCode, "Direct calls leave the reads of their callees unused."},
    {&kClassConstants, "Adds to the layouts, and only for the reads that are left."},
    {&kInvariants, "Needs the slots, to know which reads are worth moving."},
    {&kFillingLoops, "Needs the table to have been read before its loop."},
    {&kCharges, "Needs to know which calls and checks are left."},
    {&kSharedTables, "Takes the tables that unboxing has left. A loop may then allocate nothing."},
    {&kConstantTables, "Hides what tables hold, so no inference may follow."},
    {&kOutlining, "Needs the types of registers, and functions that are as short as they will be."},
    {&kStringBuilders, "No pass that moves or copies values knows about drafts."},
    {&kUnpolledLoops, "Copies loops, so whatever could shrink them comes first."},
    {&kCopyingLoops, "Needs each body's charges added up."},
    {&kSetUp, "Needs the final call graph."},
    {&kStackChecks, "Needs the final call graph and the final size of each function."},
};

constexpr bool every_need_is_met() {
  Facts known = 0;
  for (const Step& step : kPipeline) {
    if ((step.pass->needs & ~known) != 0) return false;
    known = (known & ~step.pass->outdates) | step.pass->gives;
  }
  // The emitter trusts every type.
  return (known & kAllTyped) != 0;
}

static_assert(every_need_is_met());

}  // namespace pass

std::string names_of(Facts facts) {
  constexpr std::pair<Facts, std::string_view> kNames[] = {{fact::kTypes, "types"},
                                                           {fact::kCallGraph, "call graph"},
                                                           {fact::kAllTyped, "all typed"},
                                                           {fact::kDirectCalls, "direct calls"}};
  std::string text;
  for (const auto& [each, name] : kNames) {
    if ((facts & each) == 0) continue;
    text += text.empty() ? "" : ", ";
    text += name;
  }
  return text;
}

}  // namespace

std::span<const Step> pipeline() { return pass::kPipeline; }

std::string name_of(const Step& step) {
  const auto run = std::ranges::count(pipeline().data(), &step + 1, step.pass, &Step::pass);
  return std::string(step.pass->name) + (run == 1 ? "" : "-" + std::to_string(run));
}

std::string describe_pipeline() {
  constexpr size_t kNameColumn = 18;
  std::string text;
  for (const Step& step : pipeline()) {
    std::string line = name_of(step);
    line.resize(std::max(kNameColumn, line.size() + 1), ' ');
    line += step.reason;
    if (step.pass->needs != 0) line += " [needs " + names_of(step.pass->needs) + "]";
    text += line + "\n";
  }
  return text;
}

}  // namespace cw::opt
