function wait(frames) for i=1,frames do flip() end end

-- eight notes of a quarter of a second each, and an endless drone
?"\a1sucdefgabc"
?"\a2s1l01c"
sfx(-1)
printh(stat(46).." "..stat(47)) -- expect: -1 -1

printh(sfx(1)) -- expect: 0
printh(sfx(2)) -- expect: 1
printh(sfx(1,3,2)) -- expect: 3
printh(stat(46).." "..stat(49).." "..stat(53)) -- expect: -1 1 2
wait(19)
printh(stat(53)) -- expect: 4
wait(30)
printh(stat(47).." "..stat(49)) -- expect: 2 -1
sfx(-2,1)
wait(1)
printh(stat(47)) -- expect: -1

-- music keeps its reserved channels
poke(0x3100,1,0x40,0xc0,0x40)
music(0,0,0b0011)
printh(stat(54).." "..tostr(stat(57))) -- expect: 0 true
printh(sfx(2)) -- expect: 2
music(-1,500)
wait(10)
printh(stat(57)) -- expect: true
wait(10)
printh(stat(57)) -- expect: false
