#include "runtime/lua/coroutine.h"

#include <vector>

#include "runtime/lua/block.h"

namespace cw::lua {
namespace {

// Those that have had a stack since the last collection.
std::vector<Coroutine*> started;

// What crosses a switch. It is taken at once on the other side.
Results passed;

[[noreturn]] void die(Results outcome) {
  passed = outcome;
  running_coroutine->status = Coroutine::Status::kDead;
  running_coroutine->return_to->enter();
  __builtin_unreachable();
}

Results with_success(Args values) {
  if (values.size() == 1) return results(true, values[0]);
  return join({true}, values);
}

void run_body() { die(with_success(call_list(nullptr, running_coroutine->body, passed).list())); }

}  // namespace

Coroutine* new_coroutine(Closure* body) {
  auto* coroutine =
      static_cast<Coroutine*>(heap::allocate(CellKind::kCoroutine, sizeof(Coroutine)));
  coroutine->body = body;
  return coroutine;
}

Results resume_coroutine(Coroutine* coroutine, Args arguments) {
  if (coroutine->status == Coroutine::Status::kFresh) {
    coroutine->fiber.prepare(run_body, 0);
    started.push_back(coroutine);
  }
  Coroutine* const resumer = running_coroutine;
  if (resumer != nullptr) resumer->status = Coroutine::Status::kNormal;
  coroutine->status = Coroutine::Status::kRunning;
  coroutine->resumer = resumer;
  coroutine->return_to = &Fiber::running();
  running_coroutine = coroutine;
  passed = arguments.size() <= 1 ? Results{arguments[0], arguments.size()} : join({}, arguments);

  coroutine->fiber.enter();

  running_coroutine = resumer;
  coroutine->resumer = nullptr;
  if (resumer != nullptr) resumer->status = Coroutine::Status::kRunning;
  if (coroutine->status == Coroutine::Status::kDead) coroutine->fiber.release();
  return passed;
}

Results yield_coroutine(Args values) {
  passed = with_success(values);
  running_coroutine->status = Coroutine::Status::kSuspended;
  running_coroutine->yielded_at = builtin_frame;
  running_coroutine->return_to->enter();
  return passed;
}

void fail_coroutine(Value message, String* traceback) {
  running_coroutine->last_traceback = traceback;
  die(results(false, message));
}

void release_unmarked_coroutines() {
  std::erase_if(started, [](Coroutine* coroutine) {
    if (heap::is_marked(coroutine) && coroutine->status != Coroutine::Status::kDead) return false;
    coroutine->fiber.release();
    return true;
  });
}

void release_all_coroutines() {
  for (Coroutine* coroutine : started) {
    coroutine->fiber.release();
  }
  started.clear();
  running_coroutine = nullptr;
}

}  // namespace cw::lua
