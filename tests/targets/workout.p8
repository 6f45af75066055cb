pico-8 cartridge // http://www.pico-8.com
version 42
__lua__
-- a <workout> & "more"
-- a little of all that differs between machines: fibers, deep stacks,
-- the collector, arithmetic, drawing, sound and input.

function depth(n)
 if (n==0) return 0
 return depth(n-1)+1
end
printh("depth "..depth(12000))

failing=cocreate(function() yield(1) missing() end)
coresume(failing)
printh("failed "..tostr(not coresume(failing)))

sparks={}
function spark(x,y)
 local trail={}
 for age=1,20 do
  x+=cos(age/20+t())*3
  y+=rnd(4)-2
  add(trail,{x=x,y=y,name="p"..age})
  for p in all(trail) do
   circfill(p.x,p.y,#p.name,8+age%8)
  end
  yield()
 end
end

x=64
function _update60()
 if (btn(0)) x-=1.5
 if (btn(1)) x+=1.5
 if (btnp(5)) sfx(0)
 add(sparks,cocreate(spark))
 litter={peek(0,2000)}

 -- every waveform, effect and filter, and instruments too
 local n=1+rnd(7)\1
 for i=0,64 do poke(0x3200+68*n+i,rnd(256)) end
 poke(0x3241+68*n,1+rnd(3),rnd{0,0,128})
 if (rnd(3)<1) sfx(n,1+rnd(3))
end

function _draw()
 cls(1)
 for s in all(sparks) do
  coresume(s,x,64)
  if (costatus(s)=="dead") del(sparks,s)
 end
 sspr(0,0,4,2,x,100,20,-10)
 mset(rnd(4),rnd(4),1)
 sset(8+rnd(8),rnd(8),rnd(16))
 map(0,0,x,20)
 pal(rnd(16),7)
 spr(1,x,10,1,1,true)
 tline(0,rnd(128),127,64,0,0,.03,.02)
 pal()
 print(atan2(x,7).." "..sqrt(x)/3,2,2,7)
end
sfx(0)
__gfx__
789a
bcde
__sfx__
000400001835020451246522b1531f2541c0551a7561857700000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000
