#include support/show.lua

-- Any number of values pass each way.
do
  local co = cocreate(function(...)
    show(...)
    show(yield())
    show(yield(1, nil, 3))
    return "last", nil
  end)
  show(type(co), costatus(co)) -- expect: thread suspended
  show(coresume(co, "a", "b"))
  -- expect: a b
  -- expect: true
  show(coresume(co))
  -- expect: none
  -- expect: true 1 [nil] 3
  show(coresume(co, nil, "c"))
  -- expect: [nil] c
  -- expect: true last [nil]
  show(costatus(co), (coresume(co))) -- expect: dead false
end

-- A coroutine can see itself and its resumer, and can resume neither.
do
  local outer, inner
  inner = cocreate(function()
    show(costatus(inner), costatus(outer), (coresume(inner)), (coresume(outer)))
    yield("inner")
  end)
  outer = cocreate(function() yield(coresume(inner)) end)
  show(coresume(outer))
  -- expect: running normal false false
  -- expect: true true inner
end

local function collect(body)
  local co, seen = cocreate(body), {}
  repeat
    local _, value = assert(coresume(co, #seen))
    add(seen, value)
  until costatus(co) == "dead"
  return unpack(seen)
end

-- It can yield from any depth: recursion, callbacks, metamethods, iterators, mid-expression.
local function walk(tree)
  if type(tree) == "table" then foreach(tree, walk) else yield(tree) end
end
show(collect(function() walk{1, {2, {3}}, 4} end)) -- expect: 1 2 3 4
show(collect(function()
  local t = setmetatable({}, {__index = function(_, k) return yield(k) end})
  return t.a .. t.b .. yield("c")
end)) -- expect: a b c 123
show(collect(function()
  for n in function() return yield("next") end do
    if n == 2 then return "stop" end
  end
end)) -- expect: next next stop

-- Varargs and captured locals survive while others run.
do
  local function keeper(...)
    local n = 0
    yield(function() n = n + 1 end)
    return n, ...
  end
  local first, second = cocreate(keeper), cocreate(keeper)
  local _, bump = coresume(first, "a", "b")
  coresume(second, "x", "y", "z")
  bump() bump()
  show(coresume(first)) -- expect: true 2 a b
  show(coresume(second)) -- expect: true 0 x y z
end

-- A builtin can be the body.
show(coresume(cocreate(max), 3, 4)) -- expect: true 4

-- An error ends only the coroutine that it is in.
do
  local failing = cocreate(function() yield() return nil + 1 end)
  show(collect(function()
    yield((coresume(failing)))
    yield((coresume(failing)))
    return costatus(failing)
  end)) -- expect: true false dead
end

-- Neither a flip nor the end of a frame is a yield.
show(collect(function()
  local start, n = time(), 0
  flip()
  for i = 1, 300 do for j = 1, 1000 do n = (n + j) % 7 end end
  return time() > start
end)) -- expect: true
