#include "runtime/lua/coroutine.h"

#include <utility>

#include "runtime/lua/block.h"

namespace cw::lua {
namespace {

void pass(Results values) {
  state.cart.calls.passed_first = values.first;
  state.cart.calls.passed_count = values.count;
}

Switch arrange_return(Coroutine::Status status, Results outcome) {
  Coroutine* const leaving = running_coroutine;
  pass(outcome);
  leaving->status = status;
  running_coroutine = std::exchange(leaving->resumer, nullptr);
  if (running_coroutine != nullptr) running_coroutine->status = Coroutine::Status::kRunning;
  return leaving->return_to->arrange_entry();
}

[[noreturn]] void die(Results outcome) {
  arrange_return(Coroutine::Status::kDead, outcome).make();
  __builtin_unreachable();
}

void run_body(void* /*nothing*/) {
  die(join({true}, call_list(nullptr, running_coroutine->body, passed_values()).list()));
}

}  // namespace

Coroutine* new_coroutine(Closure* body) {
  auto* coroutine =
      static_cast<Coroutine*>(heap::allocate(CellKind::kCoroutine, sizeof(Coroutine)));
  coroutine->body = body;
  return coroutine;
}

Switch arrange_resume(Coroutine* coroutine, Results arguments) {
  if (coroutine->status == Coroutine::Status::kFresh) {
    if (!coroutine->fiber.prepare(Job(run_body), 0)) raise_out_of_memory(builtin_frame);
    coroutine->next_started = std::exchange(state.cart.started_coroutines, coroutine);
  }
  Coroutine* const resumer = running_coroutine;
  if (resumer != nullptr) resumer->status = Coroutine::Status::kNormal;
  coroutine->status = Coroutine::Status::kRunning;
  coroutine->resumer = resumer;
  coroutine->return_to = state.cart.fibers.running;
  running_coroutine = coroutine;
  pass(arguments);
  return coroutine->fiber.arrange_entry();
}

Switch arrange_yield(Results outcome) {
  running_coroutine->yielded_at = builtin_frame;
  return arrange_return(Coroutine::Status::kSuspended, outcome);
}

void fail_coroutine(Value message, String* traceback) {
  running_coroutine->last_traceback = traceback;
  die(results(false, message));
}

void release_unmarked_coroutines() {
  Coroutine** link = &state.cart.started_coroutines;
  while (Coroutine* coroutine = *link) {
    if (heap::is_marked(coroutine) && coroutine->status != Coroutine::Status::kDead) {
      link = &coroutine->next_started;
    } else {
      coroutine->fiber.release();
      *link = coroutine->next_started;
    }
  }
}

}  // namespace cw::lua
