#include support/show.lua

-- __index chains, and sees changes made anywhere along the chain.
do
  local base = {kind = "base", describe = function(self) return self.kind end}
  local derived = setmetatable({}, {__index = base})
  local meta = {__index = derived}
  local object = setmetatable({}, meta)
  local function kind() return object:describe() end
  show(kind(), rawget(object, "kind")) -- expect: base [nil]
  derived.kind = "derived"
  show(kind()) -- expect: derived
  object.kind = false
  show(kind()) -- expect: false
  object.kind, derived.kind = nil, nil
  show(kind()) -- expect: base
  function derived:describe() return "overridden" end
  show(kind()) -- expect: overridden
  meta.__index = function(t, k) return function() return k, t == object end, "dropped" end
  show(kind()) -- expect: describe true
  show(getmetatable(object) == meta, setmetatable(object, nil).describe) -- expect: true [nil]
end

-- __newindex is only for keys that are absent, which a cleared one is.
do
  local store, calls = {}, 0
  local proxy = setmetatable({}, {__newindex = store})
  proxy.x, proxy[1] = 1, 2
  show(proxy.x, proxy[1], store.x, store[1]) -- expect: [nil] [nil] 1 2
  local t = setmetatable({1, x = 1}, {__newindex = function(t, k, v) calls += 1 rawset(t, k, v) end})
  for v in all{2, 3} do
    t.x, t[1] = v, v
    t.x, t[1] = nil, nil
  end
  show(calls) -- expect: 2
end

-- A metamethod added after first use is found.
do
  local meta = {}
  local t = setmetatable({}, meta)
  for _ = 1, 2 do
    show(t.x, t[1], #t)
    meta.__index, meta.__len = {"item", x = "field"}, function() return "long" end
  end
  -- expect: [nil] [nil] 0
  -- expect: field item long
end

-- Operators try the left operand, then the right.
do
  local meta = {}
  for name in all(split"add,sub,mul,div,mod,pow,idiv,and,or,xor,shl,shr,lshr,rotl,rotr,unm,not,peek,peek2,peek4") do
    meta["__" .. name] = function() return name, "dropped" end
  end
  local v = setmetatable({}, meta)
  show(v + 1, 1 - v, v * v, "2" / v, v % 1, v ^ 1, v \ 1) -- expect: add sub mul div mod pow idiv
  show(v & 1, 1 | v, v ^^ 1, v << 1, v >> 1, v >>> 1) -- expect: and or xor shl shr lshr
  show(v <<> 1, v >>< 1, -v, ~v, @v, %v, $v) -- expect: rotl rotr unm not peek peek2 peek4
  local other = setmetatable({}, {__add = function(a, b) return b end})
  show(v + other, other + 5) -- expect: add 5
  v += 1
  show(v) -- expect: add
end

-- Concatenation goes from the right.
do
  local v = setmetatable({}, {__concat = function(a, b) return "(" .. tostr(a) .. tostr(b) .. ")" end})
  show(1 .. 2 .. v .. 3 .. 4) -- expect: 12([table]34)
  show("a" .. "b" .. v) -- expect: a(b[table])
end

-- Comparisons give booleans. __eq needs two tables that agree on it, and __le falls back on __lt.
do
  local meta = {__eq = function(a, b) return a.n == b.n and 1 end, __lt = function(a, b) return a.n < b.n or nil end}
  local function box(n) return setmetatable({n = n}, meta) end
  show(box(1) == box(1), box(1) ~= box(2), box(1) == {n = 1}, box(1) == 1) -- expect: true true false false
  show(rawequal(box(1), box(1)), ({[box(1)] = 1})[box(1)]) -- expect: false [nil]
  show(box(1) < box(2), box(1) > box(2), box(1) <= box(1), box(1) >= box(2)) -- expect: true false true false
  meta.__le = function() return false end
  show(box(1) <= box(1)) -- expect: false
end

-- __call, wherever a function may be.
do
  local callable = setmetatable({n = 0}, {__call = function(self, ...) self.n += 1 return self.n, ... end})
  local function tail(...) return callable(...) end
  show(callable("a", nil)) -- expect: 1 a [nil]
  show(tail("b")) -- expect: 2 b
  for n in callable do show(n) break end -- expect: 3
end

-- The rest.
do
  local t = setmetatable({}, {
    __tostring = function() return "named" end,
    __metatable = "locked",
    __pairs = function() return next, {"paired"} end,
    __len = function() return 2 end,
    __index = function(_, i) return i <= 2 and i * 5 or nil end,
  })
  show(t, getmetatable(t), rawlen(t)) -- expect: named locked 0
  for k, v in pairs(t) do show(k, v) end -- expect: 1 paired
  for v in all(t) do show(v) end
  -- expect: 5
  -- expect: 10
end
