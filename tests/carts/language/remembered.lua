-- What the runtime remembers, or works out in a quicker way, must not show.

-- Each split of one literal is a table of its own, and costs the same.
function fields() return split"1,b,3" end
function cost(f)
  flip()
  f()
  return stat(1)
end
printh(cost(fields) == cost(fields)) -- expect: true
first = fields()
first[2] = nil
add(first, 9)
printh(#fields() .. fields()[2] .. tostr(first == fields())) -- expect: 3bfalse
printh(type(split("1,b,3", ",", false)[1]) .. #split("1,b,3", "b")) -- expect: string2

-- Keys that differ only in where their parts meet, before and after a collection.
function key(x, y) return x .. "," .. y end
seen = {}
for round = 1, 2 do
  for x = -20, 20 do
    for y = 0, 40 do
      assert(key(x, y / 2) == tostr(x) .. chr(44) .. tostr(y / 2))
    end
  end
  stat(0)
end
printh(key(1, 23) .. " " .. key(12, 3) .. " " .. key("1", 23)) -- expect: 1,23 12,3 1,23

-- Long strings are interned by another hash, but keep their order as keys.
long = ""
for i = 1, 30 do long ..= "word" end
for i = 1, 9 do seen[long .. i] = i end
order = ""
for _, i in pairs(seen) do order ..= i end
printh(order) -- expect: 234598716
printh(sub(long .. "x", 1, -2) == long) -- expect: true

-- A nil at the end is still an error, though the key without it is remembered.
function pair(a, b, c) return a .. b .. c end
remembered = 1 .. sub("ab", rnd(1) \ 1 + 1)
printh((coresume(cocreate(pair), 1, "ab"))) -- expect: false

-- A seed gives the same numbers however often it has been used.
local firsts,differences={},0
for round=1,3 do
 for seed=-1500,1500 do
  srand(seed/4)
  local drawn=rnd(-1)..' '..rnd(-1)
  firsts[seed]=firsts[seed] or drawn
  if (firsts[seed]~=drawn) differences+=1
 end
end
printh(differences) -- expect: 0
srand(1)
printh(tostr(rnd(),1)) -- expect: 0x0000.14b7
