#include support/show.lua

-- Short forms take the rest of the line.
local function classify(n)
  if (n < 0) return "negative"
  if (n == 0) n = "zero" else n = "plus" n ..= "!"
  return n
end
show(classify(-1), classify(0), classify(1)) -- expect: negative zero plus!

-- A line break inside a long comment does not end them, and one beside it does.
for n = 1, 2 do
  local seen = ""
  if (n == 2) --[[ then
    ]] seen ..= "a" --[[
    ]] seen ..= "b" --[[
  end ]]
  seen ..= "c"
  if (n == 2) seen ..= "d"
  --[[ ]] seen ..= "e"
  show(seen)
end
-- expect: ce
-- expect: abcde
n = 0
while (n < 3) n += 1 m = n
for i = 1, 3 do if (i == 2) n += 10 end n += 100
show(n, m) -- expect: 113 3

-- Golfed code needs no spaces.
a=1b=0x1fz=.5if(a)e=2or 3
for i=1,2do e*=2end
show(a,b,z,e) // -- expect: 1 31 0.5 8

-- `?` calls whichever print is in scope.
do
  local print = show
  ?1, "two" -- expect: 1 two
  if (a) ?"three" -- expect: three
end

-- A compound assignment takes a whole expression, and evaluates its target once.
do
  local x, t, calls = 7, {5}, 0
  x *= 1 + 2 x \= 2 x %= 6 x ^= 2 x -= 1 x /= 2
  show(x) -- expect: 7.5
  x <<= 1 x &= 13 x |= 16 x ^^= 1 x >>= 1 x >>>= 1 x <<>= 3 x >><= 1
  show(x) -- expect: 28
  local function key() calls += 1 return 1 end
  t[key()] += calls and 1 or 2
  t[key()] ..= "!"
  show(t[1], calls) -- expect: 6! 2
  do local x += 1 show(x) end -- expect: 29
  show(x) -- expect: 28
end

-- Operators.
show(-7 \ 2, 5 % -3, 1 != 2, 6 & 3 == 2, 5 ~ 1, ~0 >> 40 == ~0) -- expect: -4 2 true true 4 true
show(32767 + 1, 1 / 0 > 32767, 0b10.01, 0xffff, 1 >> 1) -- expect: -32768 true 2.25 -1 0.5
poke(0x4300, 1, 2, 3, 0)
peek = nil
show(@0x4300, %0x4300, $0x4300 \ 1, @0x4300 ^^ 3) -- expect: 1 513 3 2

-- Glyphs are letters of one byte, and some have values.
★♥ = "⬅️\^\65"
show(#★♥, ord(★♥, 1, 3)) -- expect: 3 139 6 65
show(⬅️, ❎, ▒ == 0x5a5a.8, "あ") -- expect: 0 5 true あ

-- Strings are indexed by position.
do
  local s = "hello"
  show(s[1], s[1.7], s[-1], s["2"], s[0], s[6], s.x) -- expect: h h o e [nil] [nil] [nil]
end
