-- Prints the screen's top left corner, rows apart, and clears it.
local function picture(width, height)
  local text = ""
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      text ..= pget(x, y) == 0 and "." or sub(tostr(pget(x, y), 1), 6, 6)
    end
    if (y < height - 1) text ..= " "
  end
  printh(text)
  cls()
end

cls()
line(0, 0, 10, 3, 1)
picture(11, 4) -- expect: 11......... ..1111..... ......111.. .........11
line()
line(0, 0, 2)
line(2, 0)
line(2, 1, 3)
picture(3, 2) -- expect: 223 ..3

circ(2, 2, 2.9, 1)
picture(5, 5) -- expect: .111. 1...1 1...1 1...1 .111.
circfill(0, 0, -0.5, 1)
picture(1, 1) -- expect: .
ovalfill(5, 3, 0, 0, 1)
picture(6, 4) -- expect: .1111. 111111 111111 .1111.
rrect(0, 0, 6, 5, 1, 1)
picture(6, 5) -- expect: .1111. 1....1 1....1 1....1 .1111.
rrectfill(0, 0, 6, 6, 99, 1)
picture(6, 3) -- expect: ..11.. .1111. 111111

poke(0x5f34, 2)
rectfill(1, 1, 2, 1, 0x1807)
picture(4, 3) -- expect: 7777 7..7 7777
circfill(0, 0, -1, 0x1807)
picture(2, 1) -- expect: 77

fillp(0x8421)
rectfill(0, 0, 3, 1, 0x21)
picture(4, 2) -- expect: 2111 1211
fillp()

cls(3)
poke(0x5f5e, 0xf8)
pset(0, 0, 12)
poke(0x5f5e, 0xff)
picture(2, 1) -- expect: b3

for x = 0, 7 do sset(8 + x, 0, x + 1) end
spr(1, 0, 0, 0.5, 1, true)
picture(8, 1) -- expect: 4321....
sspr(8, 0, 8, 1, 0, 0, 3, 1)
picture(4, 1) -- expect: 247.
sspr(8, 0, 8, 1, 3, 0, -3, 1)
picture(4, 1) -- expect: 752.

mset(1, 0, 1)
map(0, 0, -6, 0)
picture(6, 1) -- expect: ..1234
mapdraw(1, 0, 1, 0, 1, 1)
picture(6, 1) -- expect: .12345
map(0, 0, -6, 0, nil, nil, 1)
picture(6, 1) -- expect: ......
tline(3, 0, 0, 0, 1, 0)
picture(4, 1) -- expect: 4321
tline(16)
tline(0, 0, 0, 2, 8, 0, 2, 0)
picture(1, 3) -- expect: 1 3 5

-- with the screen as the sheet, a call does not see what it draws
poke(0x5f54, 0x60)
poke(0x6000, 0x21, 0x43)
sspr(0, 0, 4, 1, 1, 0)
picture(6, 1) -- expect: 11234.
for y = 0, 2 do pset(0, y, y + 1) end
spr(0, 0, 1)
picture(1, 5) -- expect: 1 1 2 3 .
