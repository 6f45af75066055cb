local function show(...)
  local text = ""
  for value in all({...}) do text ..= " " .. tostr(value) end
  printh(sub(text, 2))
end

-- each setter returns what it replaced
camera(5.9, -7.1)
show(camera()) -- expect: 5 -8
color(0x1b)
show(color(), color()) -- expect: 27 6
fillp(0xa5a5.a)
show(@0x5f33, tostr(fillp(), 1)) -- expect: 5 0xa5a5.a000

-- the clip is clamped after the size is added
clip(-10, 100, 30, 50)
clip(5, 0, 100, 110, true)
show(clip()) -- expect: 5 100 20 110
show(peek(0x5f20, 4)) -- expect: 0 0 128 128

-- remapping a colour keeps its transparency
show(palt(3, true), pal(3, 0x8c), @0x5f03) -- expect: false 3 28
show(tostr(palt(0x4001), 1), @0x5f03, @0x5f0f) -- expect: 0x9000.0000 12 31
show(tostr(palt(), 1), @0x5f00) -- expect: 0x4001.0000 16

-- the other palettes keep whole bytes, and reset on their own
pal({0x81, 0x82, [16] = 0x83, name = 4}, 1)
show(peek(0x5f10, 4)) -- expect: 131 129 130 3
pal(1)
show(@0x5f10, @0x5f03) -- expect: 0 12
pal(nil, nil)
show(@0x5f03) -- expect: 12
pal(6, 0x77, 2)
pal(nil)
show(@0x5f03, @0x5f66) -- expect: 3 214

-- a colour argument stays as the pen, and nil is 0
rect(200, 200, 210, 210, "9")
pset(0, 0)
pset(1, 0, 8)
pset(1, 0, nil)
show(pget(0, 0), pget(1, 0)) -- expect: 9 0

-- it carries a pattern only when both the register and the colour say so
color(0x1121.5a5a)
show(%0x5f31) -- expect: 0
poke(0x5f34, 1)
color(0x0121.5a5a)
show(%0x5f31) -- expect: 0
color(0x1121.5a5a)
show(%0x5f31, @0x5f33, @0x5f25) -- expect: 23130 1 33

-- sprite flags
fset(2, 11)
fset(2, 4, true)
fset(2, 0, false)
show(fget(2), fget(2, 1), fget(2, 8), fget(258)) -- expect: 26 true false 0
