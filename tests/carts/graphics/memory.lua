local function show(...)
  local text = ""
  for value in all({...}) do text ..= " " .. tostr(value) end
  printh(sub(text, 2))
end

-- addresses are floored and wrap
poke(0xffff, 7, 8)
show(peek(-0.5), @0, %0xffff) -- expect: 7 8 2055
poke4(0xfffe, 0x0403.0201)
show(peek(0xfffe, 4)) -- expect: 1 2 3 4
show(tostr($0xfffe, 1)) -- expect: 0x0403.0201
poke2(0x4300, -2, 3.9)
show(peek2(0x4300, 2)) -- expect: -2 3
poke4(0x4300, 1.5, -0.25)
show(peek4(0x4300, 2)) -- expect: 1.5 -0.25

-- counts and values that are not numbers
show(select("#", peek(0, 0)), select("#", peek(0, nil)), select("#", peek(0, 32767)))
-- expect: 0 0 32767
poke(0x4300, "17", {}, -1)
show(peek(0x4300, 3)) -- expect: 17 0 255
poke(0x4300)
show(@0x4300) -- expect: 0

-- copies may overlap, and a length of 0x8000 is negative
poke(0x4300, 1, 2, 3, 4)
memcpy(0x4301, 0x4300, 3)
memset(0x4300, 9, 0x8000)
show(peek(0x4300, 4)) -- expect: 1 1 2 3

-- the sheet and the screen can move
poke(0x8000, 0x21)
poke(0x5f54, 0x80)
show(@0, sget(0, 0), sget(1, 0)) -- expect: 33 1 2
poke(0x5f54, 0x70)
show(@0x5f54, @0) -- expect: 112 3
poke(0x5f54, 0, 0xa0)
cls(5)
poke(0x5f55, 0x60)
show(@0xa000, @0xbfff, pget(0, 0)) -- expect: 85 85 0

-- but not onto the map
poke(0x5f54, 0x80, 0x60, 0x9f)
show(@0) -- expect: 3
poke(0x5f56, 0xa0)
show(@0) -- expect: 33
poke(0x5f54, 0, 0x60, 0x20)

-- the map's lower rows share the sheet
mset(1, 31, 11)
mset(1, 32, 12)
mset(1, 64, 13)
show(@0x2f81, @0x1001, mget(1, 64)) -- expect: 11 12 0
poke(0x5f56, 0x10)
show(mget(1, 0), mget(1, 32)) -- expect: 12 0
poke(0x5f56, 0x80, 0)
mset(255, 127, 14)
show(@0xffff, mget(255, 127), mget(256, 0)) -- expect: 14 14 0

-- reads outside the sheet, map and screen
poke(0x5f36, 0x10)
poke(0x5f59, 21, 22, 23)
show(sget(-1, 0), mget(0, -1), pget(128, 0)) -- expect: 21 22 23
