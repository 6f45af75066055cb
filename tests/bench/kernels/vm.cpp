// Stresses dispatch through a table of functions: a stack bytecode machine.
#include <functional>
#include "port.h"

struct Machine {
  std::vector<int> code;
  int stack[16]{}, sp = 0, pc = 0, mem[4]{};
  void push(int v) { stack[sp++] = v; }
  int pop() { return stack[--sp]; }
  int fetch() { return code[pc++ - 1]; }
  int run(int input);
};

template <class F>
static void binary(Machine& m) {
  int b = m.pop();
  m.push(F()(m.pop(), b));
}

static void (*const ops[])(Machine&) = {
    [](Machine& m) { m.push(m.fetch()); },           // 1 const
    [](Machine& m) { m.push(m.mem[m.fetch()]); },    // 2 get
    [](Machine& m) { m.mem[m.fetch()] = m.pop(); },  // 3 set
    binary<std::plus<>>,                             // 4 add
    binary<std::multiplies<>>,                       // 5 mul
    binary<std::divides<>>,                          // 6 div
    binary<std::modulus<>>,                          // 7 mod
    binary<std::less<>>,                             // 8 less
    [](Machine& m) { m.pc = m.fetch(); },            // 9 jump
    [](Machine& m) {                                 // 10 jump if zero
      int to = m.fetch();
      if (m.pop() == 0) m.pc = to;
    },
    [](Machine& m) { m.pc = 0; },  // 11 halt
};

int Machine::run(int input) {
  pc = 1, mem[1] = input, mem[2] = 0;
  while (pc)
    ops[fetch() - 1](*this);
  return mem[2];
}

int main() {
  Machine machines[] = {
      // Collatz steps, modulo 8191, at most 200
      {{1,  1, 2, 1, 8, 2, 2, 1, 200, 8, 5,    10, 52, 2, 2, 1, 1, 4, 3, 2, 2, 1, 1, 2, 7, 10,
        43, 2, 1, 1, 3, 5, 1, 1, 4,   1, 8191, 7,  3,  1, 9, 1, 2, 1, 1, 2, 6, 3, 1, 9, 1, 11}},
      // number of divisors below 64
      {{1, 1, 3, 3, 2, 3, 1, 64, 8, 10, 34, 2, 2, 2, 1, 2, 3,
        7, 1, 1, 8, 4, 3, 2, 2,  3, 1,  1,  4, 3, 3, 9, 5, 11}},
  };
  for (int job = 1; job <= 4600; job++) {
    Machine& m = machines[rand(2)];
    mix(m.run(1 + rand(8000)));
  }
  report("vm");
}
