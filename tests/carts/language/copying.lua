-- A loop that only copies a table's entries may be done at once, and must look as if it were not.
function merge(into, from)
  for k, v in pairs(from) do into[k] = v end
  return into
end

function show(t)
  local text = #t .. ":"
  for k, v in pairs(t) do text ..= " " .. tostr(k) .. "=" .. tostr(v) end
  return text
end

printh(show(merge({}, { x = 1, y = false }))) -- expect: 0: x=1 y=false
printh(show(merge({ 7, 8, 9, x = 0 }, { 1, nil, 3, [0.5] = 4, x = 5 }))) -- expect: 3: 1=1 2=8 3=3 0.5=4 x=5
printh(show(merge({ 1 }, nil))) -- expect: 1: 1=1
same = { 1, 2, y = 3 }
printh(show(merge(same, same))) -- expect: 2: 1=1 2=2 y=3

-- Only a store can fail.
printh(merge(5, {})) -- expect: 5
printh((coresume(cocreate(merge), 5, { x = 1 }))) -- expect: false

-- Copying `__index` changes what is inherited.
class = { __index = { size = 1 } }
object = setmetatable({}, class)
function size() return object.size end
before = size()
merge(class, { __index = { size = 2 } })
printh(before .. size()) -- expect: 12

-- An entry costs 6 cycles, so some of these loops meet the end of a frame and must stop there.
wide = { x = 1 }
for i = 1, 3000 do wide[i] = i end
flip()
began = time()
for i = 1, 400 do merge({}, wide) end
printh(time() - began .. " " .. stat(1)) -- expect: 0.3333 25.7909
