#include support/show.lua

local function range(first, last, step)
  local seen = {}
  for i = first, last, step do add(seen, i) end
  return unpack(seen)
end

-- A numeric loop stops where its counter would wrap.
show(range(1, 3, 1)) -- expect: 1 2 3
show(range(3, 1, 1)) -- expect: none
show(range(3, 0, -2)) -- expect: 3 1
show(range(0, 1, 0.25)) -- expect: 0 0.25 0.5 0.75 1
show(range(0.5, 2, 1)) -- expect: 0.5 1.5
show(range("1", "4", "2")) -- expect: 1 3
show(range(32766, 32767, 1)) -- expect: 32766 32767
show(range(32766, 32768, 1)) -- expect: none
show(range(-32767, -32768, -1)) -- expect: -32767 -32768
show(range(-30000, 32767, 30000)) -- expect: -30000 0 30000
show(range(3, 0, 0)) -- expect: none
do
  local n = 0
  for i = 32760, 32767 do n += 1 end
  for i = 0, 32767, 16384 do n += 10 end
  for i = 1, 2.5 do n += 100 end
  show(n) -- expect: 228
end

-- Its bounds are read once, and its variable is a copy.
do
  local last, step, seen = 3, 1, ""
  for i = 1, last, step do
    seen ..= i
    last, step, i = 10, 5, "changed"
  end
  show(seen, i) -- expect: 123 [nil]
end

-- A generic loop ends at nil, not at false.
do
  local function upto(limit, n) if n < limit then return n + 1, n * n end end
  local seen = ""
  for n, square, extra in upto, 3, 0 do seen ..= n .. ":" .. square .. tostr(extra) n = 9 end
  show(seen) -- expect: 1:0[nil]2:1[nil]3:4[nil]
  local items = {false, true}
  for v in function() return deli(items, 1) end do show(v) end
  -- expect: false
  -- expect: true
end

-- `break` leaves the innermost loop, and `goto` any number of them.
do
  local seen = ""
  for a = 1, 9 do
    for b = 1, 9 do
      if b == 2 then goto continue end
      if b > 3 then break end
      if a == 3 then goto done end
      local text = a .. b .. " "
      seen ..= text
      ::continue::
    end
  end
  ::done::
  show(seen .. "end") -- expect: 11 13 21 23 end
end

-- A jump backward makes new locals, and an inner label hides an outer one.
do
  local fs, n = {}, 0
  ::again::
  local captured
  add(fs, function() return captured end)
  n += 1
  if n ~= 2 then captured = n end
  do goto again show("skipped") ::again:: end
  if n < 3 then goto again end
  show(fs[1](), fs[2](), fs[3]()) -- expect: 1 [nil] 3
end

-- Two jumps can make a loop with two ways in.
do
  local function walk(start_inside)
    local seen = ""
    if start_inside then goto second end
    ::first:: seen ..= "a"
    ::second:: seen ..= "b"
    if #seen < 4 then goto first end
    return seen
  end
  show(walk(false), walk(true)) -- expect: abab babab
end

-- `all` and `foreach` cope with a list that changes.
local function visits(make, change)
  local by_all, by_foreach = {}, {}
  local t = make()
  for v in all(t) do add(by_all, v) change(t, v) end
  t = make()
  foreach(t, function(v) add(by_foreach, v) change(t, v) end)
  show(unpack(by_all))
  for i = 1, max(#by_all, #by_foreach) do assert(by_all[i] == by_foreach[i]) end
end
local function four() return {1, 2, 3, 4} end
visits(four, del) -- expect: 1 2 3 4
visits(four, function(t, v) if (v == 1) add(t, 9) end) -- expect: 1 2 3 4 9
visits(four, function(t, v) if (v == 1) del(t, 3) end) -- expect: 1 2 4
visits(four, function(t, v) if (v == 3) del(t, 1) end) -- expect: 1 2 3 4
visits(four, function(t, v) if (v == 2) del(t, 1) del(t, 2) end) -- expect: 1 2 4
visits(four, function(t, v) if (v == 1) t[2] = nil end) -- expect: 1 3 4
visits(four, function(t, v) if (v == 1) t[1] = 5 end) -- expect: 1 5 2 3 4
visits(function() return {7, 7, false} end, max) -- expect: 7 7 false
visits(function() return "abb" end, max) -- expect: a b b
visits(function() end, max) -- expect: none

-- `pairs` allows fields to be changed and cleared, and `ipairs` stops at the first hole.
do
  local t, sum = {10, 20, x = 30, y = 40, [0.5] = 50}, 0
  for k, v in pairs(t) do t[k] = v + 1 end
  for k, v in pairs(t) do sum += v t[k] = nil end
  for _ in pairs(nil) do sum = -1 end
  show(sum, next(t) == nil) -- expect: 155 true
  show(select("#", pairs(nil)), select("#", pairs(nil)())) -- expect: 1 0
  show(select("#", ipairs(nil)()), select("#", split(nil))) -- expect: 0 0
  for i = 1, 2 do
    for _, v in pairs(({{7}})[i]) do show(i, v) end -- expect: 1 7
  end
  local seen = ""
  for i, v in ipairs{"a", "b", nil, "d"} do seen ..= i .. v end
  for i, v in inext, {"c"} do seen ..= i .. v end
  show(seen) -- expect: 1a2b1c
end

-- A return at the top level skips the main loop.
function _init() show("unreached") end
do return end
