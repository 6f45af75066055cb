-- Recursion that passes through builtins still ends in an error, or gives way to the host.
-- options: --memory 4 --ticks 200
local function attempt(builtin, event)
  local looped = setmetatable({}, {[event] = builtin})
  printh(select(2, coresume(cocreate(builtin), looped)))
end
attempt(tostr, "__tostring") -- expect: out of memory
attempt(unpack, "__len") -- expect: out of memory
attempt(pairs, "__pairs") -- expect: out of memory
attempt(ipairs, "__ipairs") -- expect: out of memory
attempt(all, "__len") -- expect: out of memory

-- An iterator as the `__index` of the list that it walks.
local walked = {}
walked.__index = all(setmetatable({1}, walked))
printh(select(2, coresume(cocreate(function() walked.__index() walked.__index() end)))) -- expect: out of memory

-- 2^60 calls, with no loop and no call of a Lua function in the source.
local depth = 0
forks = setmetatable({}, {__tostring = function()
  depth += 1
  if (depth < 60) tostr(forks) tostr(forks)
  depth -= 1
  return ""
end})
printh("forking") -- expect: forking
tostr(forks)
printh("never")
