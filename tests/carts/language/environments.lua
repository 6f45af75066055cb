#include support/show.lua

-- Globals are the fields of _ENV, by any route.
score = 1
_ENV["sco" .. "re"] += 1
_ENV["made" .. 1] = "late"
rawset(_ENV, "lives", 3)
show(score, made1, lives, _ENV.absent, _G) -- expect: 2 late 3 [nil] [nil]
function listed()
  local n = 0
  for name in pairs(_ENV) do
    if (name == "score" or name == "made1" or name == "cls") n += 1
  end
  return n
end
show(listed()) -- expect: 3
score = nil
show(listed()) -- expect: 2

function version() return "old" end
for _ = 1, 2 do
  show(version())
  _ENV["ver" .. "sion"] = function() return "new" end
end
-- expect: old
-- expect: new

-- _ENV can be a local, a parameter or a loop variable, and closures keep theirs.
x = "global"
do
  local object = {x = 1}
  local function move(_ENV, by) x += by y = x return function() return x end end
  local read = move(object, 2)
  for _ENV in all{object} do x *= 2 end
  show(object.x, object.y, read(), x, y) -- expect: 6 3 6 global [nil]

  do
    local _ENV = setmetatable({}, {__index = _ENV})
    show(x) -- expect: global
    x = "inner"
    function helper() return x end
    show(helper()) -- expect: inner
  end
  show(x, helper) -- expect: global [nil]
end

-- Most builtins are locals of the chunk: any _ENV has them, and they hide its fields.
do
  local _ENV = {flr = "field", abs = "field"}
  show(flr(1.5), abs, rnd) -- expect: 1 field [nil]
end
do
  local function smaller() return min(1, 2) end
  _ENV.min = max
  show(smaller()) -- expect: 1
  local original = ceil
  function ceil() return "mine" end
  show(ceil(0.5), original(0.5), _ENV.ceil(0.5)) -- expect: mine 1 1
end

-- The others are plain globals.
do
  local function sign() return sgn(-2) end
  show(sign()) -- expect: -1
  sgn, t = abs, 5
  show(sign(), t, type(time)) -- expect: 2 5 function
  local real_all = all
  function all(list) return real_all{#list} end
  for v in all{7, 8} do show(v) end -- expect: 2
  all = real_all
end

-- The table of globals can have a metatable.
do
  local written = {}
  setmetatable(_ENV, {__index = function(_, name) return name .. "?" end, __newindex = written})
  undefined, x = 1, "still global"
  show(undefined, written.undefined, x) -- expect: undefined? 1 still global
  setmetatable(_ENV, nil)
end

-- Assigning the chunk's own _ENV affects functions made earlier.
do
  local globals = _ENV
  local function read() return x end
  _ENV = {x = "replaced"}
  local seen = read()
  _ENV = globals
  show(seen, read()) -- expect: replaced still global
end

-- The main loop sees the top level's locals.
local function _init() show("local init") end -- expect: local init
