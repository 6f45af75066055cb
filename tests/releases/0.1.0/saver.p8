pico-8 cartridge // http://www.pico-8.com
version 42
__lua__
-- shows on the pins and with printh what was saved, and then saves.
cartdata("saver")
reload(0x5f81,0x10,1,"other.p8")
poke(0x5f80,@0x10)
poke4(0x5f84,dget(0),dget(63))
printh(@0x5f80 .." "..@0x5f81 .." "..dget(0).." "..dget(63))

dset(0,1.5)
dset(63,-2)
poke(0x4300,200,255)
cstore(0x10,0x4300,1)
cstore(0x10,0x4301,1,"other.p8")
sfx(0)

function _update()
 if (btnp()>0) printh(btnp())
end

function _draw()
 cls(1)
 print(btn(),2,2,7)
end
__gfx__
1234
__sfx__
000400001835020451243522b1530000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000
