-- Runtime errors use Lua 5.2's words, and name the variable at fault.

-- Prints the message without the position before it.
local function fails(body)
  local ok, message = coresume(cocreate(body))
  local parts = split(ok and "no error" or message, ":", false)
  printh(#parts > 1 and sub(parts[#parts], 2) or parts[1])
end

local t, up = {inner = {}}
fails(function() missing() end) -- expect: attempt to call global 'missing' (a nil value)
fails(function() local f = 1 f() end) -- expect: attempt to call local 'f' (a number value)
fails(function() t.go() end) -- expect: attempt to call field 'go' (a nil value)
fails(function() t:go() end) -- expect: attempt to call method 'go' (a nil value)
fails(function() return up() end) -- expect: attempt to call upvalue 'up' (a nil value)
fails(function() for _ in t do end end) -- expect: attempt to call a table value

fails(function() return missing.x end) -- expect: attempt to index global 'missing' (a nil value)
fails(function() t.inner.pos.x = 1 end) -- expect: attempt to index field 'pos' (a nil value)
fails(function() local b = true return b[1] end) -- expect: attempt to index local 'b' (a boolean value)
fails(function() t[nil] = 1 end) -- expect: table index is nil
fails(function() return t[nil] end) -- expect: no error

fails(function() missing += 1 end) -- expect: attempt to perform arithmetic on global 'missing' (a nil value)
fails(function() return 1 * t.inner end) -- expect: attempt to perform arithmetic on field 'inner' (a table value)
fails(function() local s = "x" return -s end) -- expect: attempt to perform arithmetic on local 's' (a string value)
fails(function() return "a" .. t.name end) -- expect: attempt to concatenate field 'name' (a nil value)
fails(function() return #missing end) -- expect: attempt to get length of global 'missing' (a nil value)

fails(function() return 1 < "2" end) -- expect: attempt to compare number with string
fails(function() return missing > 1 end) -- expect: attempt to compare number with nil
fails(function() return t <= t end) -- expect: attempt to compare two table values

fails(function() for _ = t, 1 do end end) -- expect: 'for' initial value must be a number
fails(function() for _ = 1, missing do end end) -- expect: 'for' limit must be a number
fails(function() for _ = 1, 2, "x" do end end) -- expect: 'for' step must be a number
fails(function() assert(false, "my words") end) -- expect: my words

-- An operation whose result is unused still fails, after the effects before it.
local steps = 0
fails(function()
  for i = 1, 5 do
    steps += 1
    local _ = ({1, 2})[i] + 1
  end
end) -- expect: attempt to perform arithmetic on field '?' (a nil value)
printh(steps) -- expect: 3

-- One that nothing catches stops the cart, with a traceback.
function move(actor)
  actor.pos.x += 1
end
function _update()
  move{}
  printh("unreached")
end
-- expect error: errors.lua:51: runtime error: attempt to index field 'pos' (a nil value)
-- expect error: in move (errors.lua:51)
-- expect error: in _update (errors.lua:54)
