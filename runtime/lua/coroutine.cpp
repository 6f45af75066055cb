#include "runtime/lua/coroutine.h"

#include <utility>

#include "runtime/lua/block.h"

namespace cw::lua {
namespace {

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

void give_stack(Coroutine* coroutine) {
  if (!coroutine->fiber.prepare(Job(run_body), 0)) raise_out_of_pages(builtin_frame);
  coroutine->next_started = std::exchange(state.cart.started_coroutines, coroutine);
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
