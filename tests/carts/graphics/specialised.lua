-- A call with a known number of arguments has a quicker form, which must draw as the general one does.

function checksum()
  local sum = 0
  for address = 0x5f00, 0x7fff, 4 do
    sum = rotl(sum, 3) + $address
  end
  return sum
end

function draw_with(line, fill, fill_in_pen, disc, sprite, texture)
  local sums = ""
  srand(1)
  for flags = 0, 3 do
    for odd in all { 7, "9", "x", 0x1807.5a5a, 0x1004.33cc, false, {} } do
      cls()
      fillp()
      poke(0x5f34, flags)
      line(1, 2, "30", 40, odd)
      line(5, 9, 50, 3, nil)
      fill_in_pen(3, 4, 20, odd)
      fill(30, 4, 60, 20, odd)
      fill(3, 90, 9, 90, nil)
      disc(70, 70, odd, odd)
      disc(20, 70, nil, 8)
      sprite(odd, 100, 3)
      texture(0, 100, 90, 100, 1, odd, nil, 0.1)
      texture(0, 101, 5, 101, 1, 2, odd, odd)
      sums ..= tostr(checksum(), 1)
    end
  end
  return sums
end

for address = 0, 0x2fff do poke(address, address * 7) end
-- Taken from a list, so that the compiler cannot tell which is called.
general = draw_with(unpack { line, rectfill, rectfill, circfill, spr, tline })
quick = draw_with(
  function(a, b, c, d, e) line(a, b, c, d, e) end,
  function(a, b, c, d, e) rectfill(a, b, c, d, e) end,
  function(a, b, c, d) rectfill(a, b, c, d) end,
  function(a, b, c, d) circfill(a, b, c, d) end,
  function(a, b, c) spr(a, b, c) end,
  function(a, b, c, d, e, f, g, h) tline(a, b, c, d, e, f, g, h) end)
printh(#quick .. " " .. tostr(quick == general)) -- expect: 308 true
