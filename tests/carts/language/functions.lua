#include support/show.lua

-- Closures share a variable, not its value.
do
  local function counter()
    local n = 0
    return function() n = n + 1 return n end, function() return n end
  end
  local step, read = counter()
  local other = counter()
  step() step() other()
  show(read(), other()) -- expect: 2 2

  local late
  local function get() return late end
  late = "set"
  show(get()) -- expect: set

  local function outer(p)
    return function() return function() p = p .. "!" return p end end
  end
  local middle = outer("a")
  show(middle()(), middle()()) -- expect: a! a!!
end

-- Each iteration has its own variables.
do
  local fs = {}
  for i = 1, 2 do add(fs, function() i = i + 10 return i end) end
  for _, v in ipairs{3, 4} do add(fs, function() return v end) end
  local n = 4
  while n < 6 do
    n = n + 1
    local copy = n
    add(fs, function() return copy end)
  end
  repeat
    n = n + 1
    local copy = n
  until add(fs, function() return copy end) and copy == 8
  show(fs[1](), fs[1](), fs[2]()) -- expect: 11 21 12
  show(fs[3](), fs[4](), fs[5](), fs[6](), fs[7](), fs[8]()) -- expect: 3 4 5 6 7 8
end

-- A local is not in scope in its own value, but a local function is in its own body.
do
  local x = 1
  local x = x + 1
  local function f(n) return n == 0 and "old" or f(n - 1) end
  local kept = f
  show(x, kept(2)) -- expect: 2 old
  f = function() return "new" end
  show(kept(2)) -- expect: new
  for i = 1, 2 do
    local fresh
    show(fresh) -- expect: [nil]
    fresh = i -- expect: [nil]
  end
end

-- Only the last expression of a list gives all of its values.
function three() return 1, 2, 3 end
function nothing() end
do
  show(three()) -- expect: 1 2 3
  show(three(), three()) -- expect: 1 1 2 3
  show((three())) -- expect: 1
  show(nothing()) -- expect: none
  show((nothing())) -- expect: [nil]
  show(nothing(), nothing()) -- expect: [nil]
  show(#{three(), three()}, #{three(), x = 1}, #{(three())}) -- expect: 4 1 1
  show(false or three()) -- expect: 1
  local a, b, c, d = 0, three()
  local e, f = three(), 9, show("extra") -- expect: extra
  local g, h = nothing()
  show(a, b, c, d, e, f, g, h) -- expect: 0 1 2 3 1 9 [nil] [nil]
  show(mid(three()), max(nothing())) -- expect: 2 0
  local function varies(n)
    if n == 1 then return 1 elseif n == 2 then return 1, 2 end
  end
  show(select("#", varies(0)), select("#", varies(1)), select("#", varies(2))) -- expect: 0 1 2
end

-- Arguments are padded and dropped, however many there are.
do
  local function wide(a, b, c, d, e, f, g, h, i, j) return j, i, h, g, f, e, d, c, b, a end
  local indirect = {wide}
  show(wide(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11)) -- expect: 10 9 8 7 6 5 4 3 2 1
  show(indirect[1](1, 2, 3, 4, 5, 6, three())) -- expect: [nil] 3 2 1 6 5 4 3 2 1
  show(wide(wide(1, 2, 3, 4, 5, 6, 7, 8, 9, 10))) -- expect: 1 2 3 4 5 6 7 8 9 10
  local function twice(a, a) return a end
  show(twice(1, 2)) -- expect: 2
end

-- Varargs keep their nils, and outlive other calls.
do
  local function rest(first, ...) return ... end
  local function around(...)
    local a, b = ...
    three()
    return b, a, ...
  end
  local function reverse(first, ...)
    if select("#", ...) == 0 then return first end
    local t = {reverse(...)}
    add(t, first)
    return unpack(t)
  end
  show(rest()) -- expect: none
  show(rest(1, nil, nil)) -- expect: [nil] [nil]
  show(around(7)) -- expect: [nil] 7 7
  show(reverse(1, 2, 3, 4)) -- expect: 4 3 2 1
  show(select(2, "a", "b", "c")) -- expect: b c
  show(select(-1, "a", "b", "c")) -- expect: c
  show(pack(nil, nil).n, unpack({1, nil, 3}, 1, 3)) -- expect: 2 1 [nil] 3
end

-- Methods evaluate their object once.
do
  local deep = {inner = {n = 1}}
  function deep.inner:grow(by) self.n = self.n + by return self end
  local fetches = 0
  local function fetch() fetches = fetches + 1 return deep.inner end
  show(fetch():grow(2):grow"3".n, fetches) -- expect: 6 1
end

-- A global function can be replaced, even while it runs or after it has been called.
function greet() function greet() return "again" end return "first" end
show(greet(), greet()) -- expect: first again

-- Tail calls use no stack: a million frames would not fit in this much memory.
-- options: --memory 16
do
  local function count_down(high, low)
    if low > 0 then return count_down(high, low - 1) end
    if high > 0 then return count_down(high - 1, 1000) end
    return "self", "done"
  end
  show(count_down(1000, 0)) -- expect: self done

  local states = {}
  function states.even(high, low, ...) return states.odd(high, low - 1, ...) end
  function states.odd(high, low, ...)
    if low > 0 then return states.even(high, low, ...) end
    if high > 0 then return states.even(high - 1, 500, ...) end
    return ...
  end
  show(states.even(1000, 1, "mutual", nil)) -- expect: mutual [nil]

  local function swap(n, a, b) if n == 0 then return a, b end return swap(n - 1, b, a) end
  show(swap(3, "a", "b")) -- expect: b a

  local function gather(n, fs)
    if n == 0 then return fs end
    add(fs, function() n = n + 10 return n end)
    return gather(n - 1, fs)
  end
  local fs = gather(2, {})
  show(fs[1](), fs[2]()) -- expect: 12 11

  local function depth(n) return n == 0 and 0 or 1 + depth(n - 1) end
  show(depth(10000)) -- expect: 10000
end
