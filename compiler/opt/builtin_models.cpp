// What builtins do to types: one case for each lib::Model.

#include "compiler/opt/interpreter.h"

namespace cw::opt {
namespace {

using ir::Name;
using ir::Object;
using ir::Passing;
using ir::Type;
using lib::Model;
namespace kind = ir::kind;

constexpr Type kNil = {kind::kNil};
constexpr Type kWhole = {kind::kWhole};
constexpr Type kString = {kind::kString};

ValueList one(Type type) { return ValueList::exactly({type}); }
ValueList one_of(int kinds) { return one({static_cast<ir::Kinds>(kinds)}); }
ValueList one_or_none(Type type) { return ValueList::up_to({type}); }
ValueList one_if(bool is_sure, Type type) { return is_sure ? one(type) : one_or_none(type); }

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

ValueList scalar_results(Model model, const ir::Builtin& form, const ValueList& arguments) {
  const Type first = arguments.at(0);
  switch (model) {
    case Model::kWholeIfAllAre:
      for (size_t i = 0; i < form.parameters.size(); ++i) {
        if (!is_whole(arguments.at(i))) return number(false);
      }
      return number(true);
    case Model::kWholeIfEitherIs:
      return number(is_whole(first) || is_whole(arguments.at(1)));
    case Model::kString:
      return one(kString);
    case Model::kTypeName:
      return one_if(arguments.has_at_least(1), kString);
    case Model::kNumberOrNothing:
      return one_or_none({kind::kNumber});
    case Model::kSubstring:
      return first.is_within(kind::kNumeric) ? one(kString) : one_of(kind::kString | kind::kNil);
    case Model::kBytes: {
      const Type byte = {kind::kWhole | kind::kNil};
      return arguments.at(2).is_within(kind::kNil) ? one(byte) : ValueList::any_number_of(byte);
    }
    default:
      return declared_results(form.result);
  }
}

}  // namespace

// The switch has no default, so that a new model cannot be forgotten here.
ValueList Interpreter::call_builtin(ir::BuiltinId id, const ValueList& arguments) {
  const ir::Builtin& builtin = builtins_[id];
  switch (builtin.model) {
    case Model::kUndeclared:
      if (!builtin.passes_values()) return declared_results(builtin.result);
      unmodelled_ = &builtin;
      return {};
    case Model::kSlowArithmetic:
      return declared_results(builtin.result);
    case Model::kScalars:
    case Model::kWholeIfAllAre:
    case Model::kWholeIfEitherIs:
    case Model::kString:
    case Model::kTypeName:
    case Model::kNumberOrNothing:
    case Model::kSubstring:
    case Model::kBytes:
      return model_scalars(id, arguments);
    case Model::kAdd:
    case Model::kDel:
    case Model::kDeli:
    case Model::kCount:
    case Model::kRnd:
    case Model::kPack:
    case Model::kUnpack:
    case Model::kSplit:
    case Model::kLs:
      return model_list(builtin.model, arguments);
    case Model::kRawGet:
    case Model::kRawSet:
    case Model::kSetMetatable:
    case Model::kGetMetatable:
      return model_raw_access(builtin.model, arguments);
    case Model::kAll:
    case Model::kForeach:
    case Model::kNext:
    case Model::kInext:
      return model_iteration(builtin.model, arguments);
    case Model::kPairs:
    case Model::kIpairs:
      return model_pairs(builtin.model, arguments);
    case Model::kSelect:
    case Model::kAssert:
    case Model::kCocreate:
    case Model::kCoresume:
    case Model::kYield:
    case Model::kMenuItem:
      break;
  }
  return model_control(builtin.model, arguments);
}

ValueList Interpreter::model_scalars(ir::BuiltinId id, const ValueList& arguments) {
  const std::optional<size_t> count = arguments.exact_count();
  const ir::Builtin& form = count ? ir::specialise(id, *count) : builtins_[id];
  const Type tables = arguments.any(program_.object_sets).only(kind::kTable);
  if (builtins_[id].model == Model::kScalars) heap_.note_arrangement_seen(tables);
  if (form.effects == lib::Effects::kCallsLua)
    call_handlers(handlers(tables, Name::kToString), {tables});
  return scalar_results(builtins_[id].model, form, arguments);
}

Type Interpreter::new_list(const ValueList& items) {
  return define_list(made_here(Object::Origin::kBuiltinTable), items);
}

ValueList Interpreter::model_unpack(const ValueList& arguments) {
  const Type table = arguments.at(0).only(kind::kTable);
  length(table);
  const bool takes_all = join(arguments.at(1), arguments.at(2)).is_within(kind::kNil) &&
                         heap_.handlers(table, Name::kLength).kinds == 0;
  if (!takes_all) return ValueList::any_number_of(join(heap_.element(table, kWhole), kNil));
  ValueList results = table.kinds == 0 ? ValueList() : heap_.list_items(table);
  if (arguments.at(0).may_be(kind::kNil))
    results.absorb(program_.object_sets, ValueList::exactly({}));
  return results;
}

ValueList Interpreter::model_list(Model model, const ValueList& arguments) {
  const Type first = arguments.at(0);
  const Type second = arguments.at(1);
  const Type table = first.only(kind::kTable);
  const bool is_table = first.is_within(kind::kTable);
  const auto items = [&] { return heap_.element(table, kWhole); };
  if (model != Model::kPack) heap_.note_arrangement_seen(table);
  switch (model) {
    case Model::kAdd:
      heap_.store_element(table, kWhole, second);
      if (!arguments.at(2).is_within(kind::kNil)) heap_.note_items_moved(table);
      return one_if(is_table && arguments.has_at_least(2), second);
    case Model::kDel:
      equal(items(), second);
      heap_.note_items_moved(table);
      return one_or_none(items());
    case Model::kDeli:
      heap_.note_items_moved(table);
      return one_or_none(items());
    case Model::kCount:
      equal(items(), second);
      return one_if(is_table, kWhole);
    case Model::kRnd:
      return one(is_table ? items() : join(items(), {kind::kNumber}));
    case Model::kPack: {
      const Type list = new_list(arguments);
      heap_.store_field(list, Name::kN, kWhole);
      return one(list);
    }
    case Model::kUnpack:
      return model_unpack(arguments);
    case Model::kSplit:
      return one_if(first.is_within(kind::kNumeric), new_list(strings_.split(arguments)));
    default:
      return one_or_none(join(new_list(ValueList::any_number_of(kString)), kNil));
  }
}

ValueList Interpreter::model_raw_access(Model model, const ValueList& arguments) {
  const Type table = arguments.at(0).only(kind::kTable);
  if (model == Model::kRawGet || model == Model::kRawSet) heap_.note_reached_otherwise(table);
  switch (model) {
    case Model::kRawGet:
      return one(heap_.element(table, arguments.at(1)));
    case Model::kRawSet:
      heap_.store_element(table, arguments.at(1), arguments.at(2));
      return one(table);
    case Model::kSetMetatable:
      heap_.store_metatable(table, arguments.at(1));
      return one(table);
    default:
      return one(
          join(join(heap_.metatables(table), heap_.handlers(table, Name::kMetatable)), kNil));
  }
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

ValueList Interpreter::model_iteration(Model model, const ValueList& arguments) {
  const Type first = arguments.at(0);
  if (model == Model::kAll) {
    const Object iterator = made_here(Object::Origin::kAllIterator);
    heap_.widen(iterated_[iterator.index], all_begin(first));
    return one(heap_.type_of(iterator));
  }
  if (model == Model::kForeach) {
    const Type item = all_step(all_begin(first)).without(kind::kNil);
    if (item.kinds != 0) call(arguments.at(1), one(item));
    return ValueList::exactly({});
  }
  const Type table = first.only(kind::kTable);
  heap_.note_reached_otherwise(table);
  const Type key = model == Model::kNext ? heap_.keys(table) : kWhole;
  return ValueList::up_to({join(key, kNil), heap_.element(table, key)});
}

ValueList Interpreter::model_pairs(Model model, const ValueList& arguments) {
  const bool is_pairs = model == Model::kPairs;
  const Type table = arguments.at(0).only(kind::kTable);
  const Type step = heap_.type_of(
      {Object::Origin::kBuiltin, ir::find_builtin(is_pairs ? "next" : "inext").value()});
  const bool may_be_nil = arguments.at(0).may_be(kind::kNil);
  const Type walked =
      may_be_nil && !is_pairs ? join(table, new_list(ValueList::exactly({}))) : table;
  ValueList results = ValueList::exactly({step, walked, is_pairs ? kNil : kWhole});
  if (may_be_nil && is_pairs) results.absorb(program_.object_sets, one(step));
  const ValueList custom =
      call(handlers(table, is_pairs ? Name::kPairs : Name::kIpairs), one(table));
  results.absorb(program_.object_sets,
                 ValueList::exactly({custom.at(0), custom.at(1), custom.at(2)}));
  return results;
}

ValueList Interpreter::model_control(Model model, const ValueList& arguments) {
  ir::ObjectSets& sets = program_.object_sets;
  const Type first = arguments.at(0);
  switch (model) {
    case Model::kSelect: {
      // The first argument may ask for the count.
      const Type count = first.may_be(kind::kString) ? kWhole : Type{};
      return ValueList::any_number_of(join(join(arguments.from(1).any(sets), count), kNil));
    }
    case Model::kAssert:
      heap_.widen(coroutine_errors_, arguments.at(1));
      return arguments.from(1).after({first.only(kind::kTruthy)});
    case Model::kCocreate:
      program_.has_coroutines = true;
      heap_.widen(yielded_, call(first.only(kind::kFunction), ValueList(resumed_with_)));
      return one_of(kind::kCoroutine);
    case Model::kCoresume: {
      heap_.widen(resumed_with_, arguments.from(1));
      ValueList outcomes = ValueList::exactly({{kind::kFalse}, join(coroutine_errors_, kString)});
      outcomes.absorb(sets, yielded_.after({{kind::kTrue}}));
      return outcomes;
    }
    case Model::kYield: {
      heap_.widen(yielded_, arguments);
      ValueList outcomes = ValueList::exactly({});
      outcomes.absorb(sets, resumed_with_);
      return outcomes;
    }
    default: {
      const Type label = arguments.at(1).only(kind::kTable);
      call_handlers(handlers(label, Name::kToString), {label});
      call(arguments.at(2), one(kWhole));
      return ValueList::any_number_of({kind::kScalar});
    }
  }
}

}  // namespace cw::opt
