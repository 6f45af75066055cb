function at() printh(peek(0x5f26)..","..peek(0x5f27).." pen "..peek(0x5f25)) end

-- the four forms of the call
cls()
print("a")
at() -- expect: 0,6 pen 6
print("a",9)
at() -- expect: 0,12 pen 9
print("a",20.9,30.9)
at() -- expect: 20,36 pen 9
print("a",1,2,3)
at() -- expect: 1,8 pen 3
print("a",nil)
at() -- expect: 1,14 pen 0

-- results
local right,bottom=print("ab\ncde",-4,10)
printh(right.." "..bottom) -- expect: 8 22
printh(select("#",print())) -- expect: 0

-- values are written as tostr writes them
printh(print(nil,0,0)) -- expect: 20
printh(print(-1.5,0,0)) -- expect: 16
printh(print(setmetatable({},{__tostring=function() return "ok" end}),0,0)) -- expect: 8

-- cursor returns what it replaces
cursor(5,6,7)
local x,y,pen=cursor()
printh(x.." "..y.." "..pen) -- expect: 5 6 7
at() -- expect: 0,0 pen 7

-- a delay is a flip, and leaves print with no results
local before=time()
printh(select("#",print("\^3"))) -- expect: 0
printh(flr((time()-before)*30+.5)) -- expect: 4

-- the usual frame step of a tiny cart
pset(64,64,8)
?"\^1\^c"
printh(pget(64,64)) -- expect: 0
