pico-8 cartridge // http://www.pico-8.com
version 42
__lua__
-- ripples, after
-- the same pictures, within budget

shades={1,1,13,12,12,6,7,6,12,12,13,1}

function _update()
 phase=t()/4
end

function _draw()
 local drop_x=32+cos(phase)*20
 local drop_y=32+sin(phase)*12
 local shades,shift=shades,phase*48
 for y=0,63 do
  local dy,top=y-drop_y,y*2
  local dy2,bottom=dy*dy,top+1
  for x=0,63 do
   local dx,left=x-drop_x,x+x
   local d=sqrt(dx*dx+dy2)
   rectfill(left,top,left+1,bottom,shades[(d-shift)\1%12+1])
  end
 end
end
