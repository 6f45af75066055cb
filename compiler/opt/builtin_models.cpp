// What builtins do to types.
//
// A builtin with no model here is known by its signature alone: it returns no table, function or
// coroutine, keeps no argument, and calls nothing but `__tostring`. Any other must have a model.

#include "compiler/opt/interpreter.h"

namespace cw::opt {
namespace {

using ir::Name;
using ir::Object;
using ir::Passing;
using ir::Type;
namespace kind = ir::kind;

constexpr Type kNil = {kind::kNil};
constexpr Type kWhole = {kind::kWhole};
constexpr Type kString = {kind::kString};

ValueList one(Type type) { return ValueList::exactly({type}); }
ValueList one_of(int kinds) { return one({static_cast<ir::Kinds>(kinds)}); }
ValueList one_or_none(Type type) { return ValueList::up_to({type}); }

ValueList number(bool whole) { return one_of(whole ? kind::kWhole : kind::kNumber); }

ValueList declared_results(Passing result) {
  switch (result) {
    case Passing::kVoid:
      return ValueList::exactly({});
    case Passing::kFixed:
      return one_of(kind::kNumber);
    case Passing::kInt:
      return one(kWhole);
    case Passing::kBool:
      return one_of(kind::kBoolean);
    case Passing::kValue:
      return one_of(kind::kScalar);
    default:
      return ValueList::any_number_of({kind::kScalar});
  }
}

}  // namespace

ValueList Interpreter::call_builtin(ir::BuiltinId id, const ValueList& arguments) {
  const std::string_view name = ir::builtins()[id].name;
  for (const auto model :
       {&Interpreter::model_table, &Interpreter::model_iteration, &Interpreter::model_control}) {
    if (const std::optional<ValueList> results = (this->*model)(name, arguments)) return *results;
  }
  const std::optional<size_t> count = arguments.exact_count();
  const ir::Builtin& builtin = count ? ir::specialise(id, *count) : ir::builtins()[id];
  if (builtin.effects == lib::Effects::kCallsLua) {
    const Type tables = arguments.any(program_.object_sets).only(kind::kTable);
    call_handlers(handlers(tables, Name::kToString), {tables});
  }
  return model_scalar(name, arguments).value_or(declared_results(builtin.result));
}

// These only sharpen what the signature says.
std::optional<ValueList> Interpreter::model_scalar(std::string_view name,
                                                   const ValueList& arguments) {
  const Type first = arguments.at(0);
  const bool first_two_are_whole = is_whole(first) && is_whole(arguments.at(1));
  if (name == "min" || name == "max" || name == "bor" || name == "bxor")
    return number(first_two_are_whole);
  if (name == "mid") return number(first_two_are_whole && is_whole(arguments.at(2)));
  if (name == "band") return number(is_whole(first) || is_whole(arguments.at(1)));
  if (name == "tostr" || name == "tostring" || name == "chr" || name == "costatus" ||
      name == "trace") {
    return one(kString);
  }
  if (name == "type") return arguments.has_at_least(1) ? one(kString) : one_or_none(kString);
  if (name == "tonum") return one_or_none({kind::kNumber});
  if (name == "sub") {
    return one_of(first.is_within(kind::kString | kind::kNumber) ? kind::kString
                                                                 : kind::kString | kind::kNil);
  }
  if (name == "ord") {
    const Type byte = {kind::kWhole | kind::kNil};
    return arguments.at(2).is_within(kind::kNil) ? one(byte) : ValueList::any_number_of(byte);
  }
  return std::nullopt;
}

Type Interpreter::new_list(Type items) {
  const Type list = heap_.type_of({Object::Origin::kBuiltinTable, now_->instruction->site});
  if (items.kinds != 0) heap_.store_element(list, kWhole, items);
  return list;
}

std::optional<ValueList> Interpreter::model_table(std::string_view name,
                                                  const ValueList& arguments) {
  const Type first = arguments.at(0);
  const Type second = arguments.at(1);
  const Type table = first.only(kind::kTable);
  const auto items = [&] { return heap_.element(table, kWhole); };
  const auto if_table = [&](Type result) {
    return first.is_within(kind::kTable) ? one(result) : one_or_none(result);
  };

  if (name == "add") {
    heap_.store_element(table, kWhole, second);
    return arguments.has_at_least(2) ? if_table(second) : one_or_none(second);
  }
  if (name == "del" || name == "count") equal(items(), second);
  if (name == "del" || name == "deli") return one_or_none(items());
  if (name == "count") return if_table(kWhole);
  if (name == "rnd")
    return one(join(items(), {first.is_within(kind::kTable) ? ir::Kinds{} : kind::kNumber}));
  if (name == "unpack") {
    length(table);
    return ValueList::any_number_of(join(items(), kNil));
  }
  if (name == "pack") {
    const Type list = new_list(arguments.any(program_.object_sets));
    heap_.store_field(list, Name::kN, kWhole);
    return one(list);
  }
  if (name == "split") {
    const Type list = new_list({kind::kString | kind::kNumber});
    return first.is_within(kind::kString | kind::kNumber) ? one(list) : one_or_none(list);
  }
  if (name == "ls" || name == "dir") return one_or_none(join(new_list(kString), kNil));
  if (name == "rawget") return one(heap_.element(table, second));
  if (name == "rawset") heap_.store_element(table, second, arguments.at(2));
  if (name == "setmetatable") heap_.store_metatable(table, second);
  if (name == "rawset" || name == "setmetatable") return one(table);
  if (name == "getmetatable") {
    return one(join(join(heap_.metatables(table), heap_.handlers(table, Name::kMetatable)), kNil));
  }
  return std::nullopt;
}

Type Interpreter::all_begin(Type sequence) {
  length(sequence);
  return join(sequence.only(kind::kTable | kind::kString), kNil);
}

Type Interpreter::all_step(Type sequence) {
  const Type item = join(index(sequence, kWhole, Name::kNone), kNil);
  equal(item, item);
  length(sequence);
  return item;
}

std::optional<ValueList> Interpreter::model_iteration(std::string_view name,
                                                      const ValueList& arguments) {
  const Type first = arguments.at(0);
  const Type table = first.only(kind::kTable);
  if (name == "all") {
    const ir::SiteId site = now_->instruction->site;
    heap_.widen(iterated_[site], all_begin(first));
    return one(heap_.type_of({Object::Origin::kAllIterator, site}));
  }
  if (name == "foreach") {
    const Type item = all_step(all_begin(first)).without(kind::kNil);
    if (item.kinds != 0) call(arguments.at(1), one(item));
    return ValueList::exactly({});
  }
  if (name == "pairs" || name == "ipairs") {
    const bool is_pairs = name == "pairs";
    const Type step = heap_.type_of(
        {Object::Origin::kBuiltin, ir::find_builtin(is_pairs ? "next" : "inext").value()});
    const bool may_be_nil = first.may_be(kind::kNil);
    const Type walked = may_be_nil && !is_pairs ? join(table, new_list({})) : table;
    ValueList results = ValueList::exactly({step, walked, is_pairs ? kNil : kWhole});
    if (may_be_nil && is_pairs) results.absorb(program_.object_sets, one(step));
    const ValueList custom =
        call(handlers(table, is_pairs ? Name::kPairs : Name::kIpairs), one(table));
    results.absorb(program_.object_sets,
                   ValueList::exactly({custom.at(0), custom.at(1), custom.at(2)}));
    return results;
  }
  if (name == "next" || name == "inext") {
    const Type key = name == "next" ? heap_.keys(table) : kWhole;
    return ValueList::up_to({join(key, kNil), heap_.element(table, key)});
  }
  return std::nullopt;
}

std::optional<ValueList> Interpreter::model_control(std::string_view name,
                                                    const ValueList& arguments) {
  ir::ObjectSets& sets = program_.object_sets;
  const Type first = arguments.at(0);
  if (name == "select") {
    // The first argument may ask for the count.
    const Type count = first.may_be(kind::kString) ? kWhole : Type{};
    return ValueList::any_number_of(join(join(arguments.from(1).any(sets), count), kNil));
  }
  if (name == "assert") {
    heap_.widen(coroutine_errors_, arguments.at(1));
    return arguments.from(1).after({first.only(kind::kTruthy)});
  }
  if (name == "cocreate") {
    heap_.widen(yielded_, call(first.only(kind::kFunction), ValueList(resumed_with_)));
    return one_of(kind::kCoroutine);
  }
  if (name == "coresume") {
    heap_.widen(resumed_with_, arguments.from(1));
    ValueList outcomes = ValueList::exactly({{kind::kFalse}, join(coroutine_errors_, kString)});
    outcomes.absorb(sets, yielded_.after({{kind::kTrue}}));
    return outcomes;
  }
  if (name == "yield") {
    heap_.widen(yielded_, arguments);
    ValueList outcomes = ValueList::exactly({});
    outcomes.absorb(sets, resumed_with_);
    return outcomes;
  }
  if (name == "menuitem") {
    const Type label = arguments.at(1).only(kind::kTable);
    call_handlers(handlers(label, Name::kToString), {label});
    call(arguments.at(2), one(kWhole));
    return ValueList::any_number_of({kind::kScalar});
  }
  return std::nullopt;
}

}  // namespace cw::opt
