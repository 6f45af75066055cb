pico-8 cartridge // http://www.pico-8.com
version 42
__lua__
-- options: --param first --with support/second.p8
visit=peek(0x8000)+1
poke(0x8000,visit)
printh("visit "..visit.." "..stat(6).." "..tostr(stat(100)).." "..peek(0))
if visit==1 then
 -- expect: visit 1 first [nil] 1
 local name="absent"..visit
 printh(tostr(load(name)).." "..stat(107).." "..reload(0,0,1,name)) -- expect: false -1 0
 reload(0,0,1,"support/second")
 printh(peek(0)) -- expect: 2
 printh(ls()[2]..ls("support")[1]) -- expect: support/second.p8
 cartdata("multi_cart")
 dset(1,42)
 poke(0,9)
 cstore(0,0,1)
 cstore(1,0,1,"support/second.p8")
 leftover=true
 load("support/second.p8","back","hello")
 -- expect: second hello back 2 9 42 [nil]
elseif visit==2 then
 -- expect: visit 2 first [nil] 9
 run("again")
end
-- expect: visit 3 again [nil] 9
__gfx__
10000000
