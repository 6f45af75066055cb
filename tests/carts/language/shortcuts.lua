-- Where optimised code takes a short cut: loops that skip their poll, and cached inheritance.
function first_over(limit, last)
  for i = 1, last do
    if (i * i > limit) return i
  end
end
printh(first_over(50, 100) .. tostr((first_over(50, 5)))) -- expect: 8[nil]

function walk(first, last)
  local sum, stopped = 0
  for row = 1, 3 do
    for i = first, last, -2 do
      if (i == 7) goto skip
      if (i < row) stopped = i break
      sum += i
      ::skip::
    end
  end
  return sum .. " " .. tostr(stopped)
end
printh(walk(9, -9)) -- expect: 52 1
printh(walk(4.5, 3)) -- expect: 13.5 [nil]

-- A pass costs 3 cycles, so some of these loops meet the end of a frame and must stop there.
function spin(passes)
  local sum = 0
  for i = 1, passes do sum += 1 end
  return sum
end
local began = time()
for i = 1, 10 do spin(30000) end
printh(flr((time() - began) * 30 + .5) .. " " .. spin(1)) -- expect: 3 1

local grandparent = {v = 1}
local parent = setmetatable({}, {__index = grandparent})
local class = {__index = parent}
local object = setmetatable({}, class)
function inherited() printh(tostr(object.v) .. tostr(object.v)) end
inherited() -- expect: 11
grandparent.v = 2
inherited() -- expect: 22
parent[chr(118)] = 3
inherited() -- expect: 33
parent.v = nil
inherited() -- expect: 22
setmetatable(parent, {__index = {v = 4}})
inherited() -- expect: 44
rawset(class, "__index", grandparent)
inherited() -- expect: 22
class.__index = nil
inherited() -- expect: [nil][nil]

printh(count({}, 1) .. tostr(del({}, 1))) -- expect: 0

-- A string grows in place only if nothing else can give the value that is stored back.
function label(text, is_censored)
  local shown = text .. "!"
  if (is_censored) shown = "***"
  text = shown
  return text
end
printh(label("a", @0 == 0) .. label("b", @0 ~= 0)) -- expect: ***b!
