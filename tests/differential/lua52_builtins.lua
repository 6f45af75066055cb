-- The few builtins that a plain program uses, for Lua 5.2. Runs the program named on the command line.
printh, sub, pack, unpack = print, string.sub, table.pack, table.unpack
abs, min, max = math.abs, math.min, math.max
cocreate, coresume, costatus = coroutine.create, coroutine.resume, coroutine.status
yield = coroutine.yield

function tostr(v)
  local kind = type(v)
  if kind == "number" or kind == "string" or kind == "boolean" then return tostring(v) end
  return "[" .. kind .. "]"
end

function count(t) return #t end

function add(t, v, i) table.insert(t, i or #t + 1, v) end

function deli(t, i)
  if #t > 0 then table.remove(t, i or #t) end
end

function del(t, v)
  for i = 1, #t do
    if t[i] == v then return table.remove(t, i) end
  end
end

local function items(t)
  if #t == 0 then return function() end end
  local i, last = 1, nil
  return function()
    if t[i] == last then i = i + 1 end
    while t[i] == nil and i <= #t do i = i + 1 end
    last = t[i]
    return last
  end
end
all = items

function foreach(t, f)
  for v in items(t) do f(v) end
end

dofile(arg[1])
