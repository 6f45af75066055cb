-- Operands act from left to right, and the first fault is the one reported, in whatever order the
-- C++ compiler evaluates arguments.
log, n, t = "", 0, {x = 1}
function step(name)
  log ..= name
  n += 1
  t.x *= 2
  return n
end
function three(a, b, c) return a .. "," .. b .. "," .. c end

printh(three(step "a", step "b", step "c") .. log) -- expect: 1,2,3abc
printh(three(n, step "d", n)) -- expect: 3,4,4
printh(three(t.x, step "e", t.x)) -- expect: 16,5,32
printh(n - step "f" + n * t.x) -- expect: 383
printh(mid(n, step "g" * 10, n * 2)) -- expect: 14

function draw_and_read() pset(0, 0, pget(0, 0) + 1) return 0 end
printh(three(pget(0, 0), draw_and_read(), pget(0, 0))) -- expect: 0,0,1
srand(1)
local first, second = rnd(), rnd()
srand(1)
printh(rnd() - rnd() == first - second) -- expect: true

-- The place is found before the value is worked out, and written after.
function replace() t = {x = 0} return 9 end
local old = t
t.x = replace()
printh(old.x .. " " .. t.x) -- expect: 9 0

function fault(f, ...) printh((select(2, coresume(cocreate(f), ...)))) end
function sum(p) return p.a.x * 2 + p.b.x * 3 end
fault(sum, {a = {x = 1}, b = {x = 1}}) -- expect: 5
fault(sum, {a = {}}) -- expect: order.lua:32: attempt to perform arithmetic on field 'x' (a nil value)
fault(sum, {b = {}}) -- expect: order.lua:32: attempt to index field 'a' (a nil value)
function both(p) return max(p.x, p.y) end
fault(both, {x = 1, y = 2}) -- expect: 2
fault(both) -- expect: order.lua:36: attempt to index local 'p' (a nil value)
