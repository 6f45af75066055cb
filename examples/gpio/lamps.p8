pico-8 cartridge // http://www.pico-8.com
version 42
__lua__
-- lamps
-- talks to its web page through gpio: see lamps.js

-- pin 0, cart to page: the lamps that are lit, a bit for each
-- pin 1, page to cart: the colour of the light
lamps_pin,colour_pin=0x5f80,0x5f81

function _init()
 chosen=0
 poke(lamps_pin,0b01010101)
end

function _update()
 if (btnp(⬅️)) chosen=(chosen-1)%8
 if (btnp(➡️)) chosen=(chosen+1)%8
 if (btnp(❎)) poke(lamps_pin,@lamps_pin^^1<<chosen)
end

function _draw()
 cls(1)
 local light=@colour_pin>0 and @colour_pin or 10
 for lamp=0,7 do
  local x=11+lamp*15
  circfill(x,60,5,@lamps_pin&1<<lamp>0 and light or 0)
  circ(x,60,6,lamp==chosen and 7 or 13)
 end
 print("⬅️➡️ choose   ❎ switch",18,84,6)
end
