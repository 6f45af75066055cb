pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- spirals
-- a cyclic cellular automaton

-- each colour eats the one
-- before it, and noise winds
-- itself into spirals.

-- the screen is the only state.
-- the cart never flips: the
-- console shows its work when a
-- frame's cycles have run out.

local states=12
pal({[0]=129,1,140,12,7,135,10,9,137,8,136,130},1)

-- show 64x64, at double size
poke(0x5f2c,3)
for y=0,63 do
 for x=0,63 do
  pset(x,y,rnd(states))
 end
end

while true do
 -- the next generation is drawn
 -- below the visible part
 for y=0,63 do
  local up,down=(y-1)&63,(y+1)&63
  for x=0,63 do
   local cell=pget(x,y)
   local eater=(cell+1)%states
   if pget(x,up)==eater
   or pget(x,down)==eater
   or pget((x-1)&63,y)==eater
   or pget((x+1)&63,y)==eater then
    cell=eater
   end
   pset(x,y+64,cell)
  end
 end
 memcpy(0x6000,0x7000,0x1000)
end
