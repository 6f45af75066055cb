pico-8 cartridge // http://www.pico-8.com
version 42
__lua__
-- probe
-- reports what reaches it from its host. stat(6) picks a special job.
job=stat(6)
if (job=="idle") return
if (job=="restart") printh("again") run()
if (job=="read") printh("waiting") serial(0x804,0,1)
if job=="log" then
 for i=1,200 do printh("a line","log") end
 return
end

cartdata("probe")
dset(0,dget(0)+1)
printh("run "..dget(0))
if (job=="fail") missing()
if job=="write" then
 printh("one","../log")
 printh("two","../log",true)
 printh("three","../log")
 cstore(0,0,16,"../rom.p8")
 extcmd("set_filename","../shot")
 extcmd("screen")
end

poke(0x5f2d,1)
?"\asfc2e2g2c3e3g3c2e2g2c3e3g3"
x,frame=8,0

function _update()
 frame+=1
 if (job=="churn") dset(1,frame)
 if (btnp(➡️)) x+=8 printh("right")
 if (btnp(❎)) printh("x")
 if (stat(30)) printh("typed "..stat(31))
 if (stat(34)>0 and not clicked) printh("click "..stat(32).." "..stat(33))
 clicked=stat(34)>0

 -- pin 0 in, its double out on pin 1, and the count of runs on pin 2
 poke(0x5f81,@0x5f80*2,dget(0))
 if (@0x5f80==99) missing()
end

function _draw()
 cls(1)
 print(frame,2,2,7)
 rectfill(x,60,x+7,67,8)
end
