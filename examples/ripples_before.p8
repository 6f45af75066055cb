pico-8 cartridge // http://www.pico-8.com
version 42
__lua__
-- ripples, before
-- docs/profiling.md speeds this up

shades={1,1,13,12,12,6,7,6,12,12,13,1}

function distance(a,b)
 local dx,dy=a.x-b.x,a.y-b.y
 return sqrt(dx*dx+dy*dy)
end

function _update()
 phase=t()/4
end

function _draw()
 for y=0,63 do
  for x=0,63 do
   local drop={x=32+cos(phase)*20,y=32+sin(phase)*12}
   local d=distance({x=x,y=y},drop)
   local shade=shades[(d-phase*48)\1%12+1]
   rectfill(x*2,y*2,x*2+1,y*2+1,shade)
  end
 end
end
