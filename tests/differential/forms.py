"""The lines that idioms.py chooses among. A lone capital stands for a value of that type."""

# Each line may stand in a loop, with `s` a string that grows and `kept` a table.
STRING_STEPS = [
    "s=s..S",
    "s=s..S",
    "s=s..(W)..S",
    "s=s..'c'",
    "s,other=s..S,other..S",
    "other,s=s,s..'x'",
    "s=s..#s",
    "s='<'..s",
    "other=other..s",
    "if B then other=s end",
    "if B then s='' end",
    *["do local t=s..S if B then t=S end s=t end", "do local t=S if B then t=s..S end s=t end"] * 4,
    "do local t=s..S s=t other=t end",
    "s=B and s..S or s",
    "kept[#kept+1]=s",
    "kept[s]=1",
    "printh(tostr(s==other))",
    "printh(tostr((function() return other end)()))",
    "s=sub(s,2)",
    "s=sub(s,1,-2)..S",
    "s,other=sub(s,3),sub(s,1,2)",
    "s=sub(s,1,#s-1)",
    "if s~='' then s=sub(s,1,1) end",
    "s=sub(s..s,1,60)",
    "s=s..(function() s=s..'y' return 'z' end)()",
    "s,other=s..'p',(function() return s end)()",
    "do local before=s s=s..'q' printh(#before) end",
    "printh(tostr(s=='c'))",
]

# Each may come while `o` is being given its fields. `look` shows those of a table.
BUILDING_STEPS = [
    *["o.x=W", "o.y=S", "o.z=B and W or S"] * 4,
    "if B then o.x=W end",
    "if B then o.y=W else o.y=S end",
    "for _=1,W%2 do o.z=W end",
    "o.y=o.x",
    "o.x=nil",
    "look(o)",
    "if B then look(o) end",
    "look(last)",
    "last=o",
    "do local alias=B and o or {} alias.z=W end",
    "do local alias=B and o or {} look(alias) end",
    "function o.show() look(o) end",
    "if type(o.show)=='function' then o.show() end",
    "o.self=o look(o.self)",
    "o[B and 'x' or 'y']=W",
    "for k in all{'x','z'} do o[k]=o[k] or W end",
    "for i,k in ipairs({'y','z','w'}) do o[k]=i end",
    "o[B and 'y' or 1]=S printh(type(o[B and 'x' or 'y']))",
    "for k,v in pairs({x=S,y=W,W}) do o[k]=v end",
    "for k in pairs({z=1,[B and 'x' or 'y']=2}) do o[k]=S end",
    "for k,v in pairs(last or {}) do o[k]=v end",
    "for k,v in pairs({x=W}) do if B then k='z' end o[k]=v end",
    "for k,v in pairs({y=W}) do if B then v=S end o[k]=v end",
]
BUILDING_METATABLES = [
    "setmetatable(o,{__index={x=7,y=8}})",
    "setmetatable(o,{__index=function(t,k) return rawget(t,'z') end})",
    "setmetatable(o,{__newindex=function() end})",
]

# `make` gives an object methods that are closures over it, and `a` and `b` are two such.
BOUND_CLASS = """local function make(x)
 local obj={x=x}
 function obj.left() return obj.x end
 function obj.right() return obj.left()+1 end
 return obj
end
local a,b=make(1),make(20)""".split("\n")
BOUND_STEPS = [
    "a.left=b.left",
    "a.right,b.right=b.right,a.right",
    "rawset(a,'left',b.left)",
    "a={x=300,left=b.left,right=b.right}",
    "for k,v in pairs(b) do a[k]=v end a.x=4000",
    *["a.x=W", "a,b=b,a", "b=make(W)"] * 5,
]

# Nothing asks for the length or the order of `grid`, unless a step of SEEN_STEPS does.
LOOKUP_STEPS = [
    "for i=W%9,70,1+W%7 do grid[i]=i end",
    "for i=90,0,-1-W%5 do grid[i]=S end",
    "grid[W]=W",
    *["for y=0,2 do for x=-1,3 do grid[x+y*8]=x end end", "for i=0,W%9 do grid[i]=S end"] * 2,
    "grid[B and W%3 or S]=W printh(tostr(grid[B and 0 or nil]))",
    "grid[0],grid[32767]=S,W printh(tostr(grid[32767])..tostr(grid[0x8000]))",
    "grid[W%8+W%8*64]=true",
    "grid[W%99]=nil",
    "grid[W%4 ..','..W%4]=W",
    "grid[S]=grid[W%70]",
]
LOOKUP_STARTS = ["{}", "{}", "{[0]=W,S,W}", "{W,S,[0]=W,[-1]=S}", "{[0]=S,unpack{W,S}}", "{[0]=0," + "1,2,3," * 14 + "}"]
SEEN_STEPS = [
    *["printh(#grid)", "add(grid,W)", "printh(count(grid))", "printh(tostr((next(grid))))"],
    "printh(tostr(rawget(grid,1)))",
    "for i,v in ipairs(grid) do printh(i..tostr(v)) end",
    "printh(tostr(setmetatable({},{__index=grid})[2]))",
    "printh(tostr((B and grid or {5,6})[1]))",
]
SPLIT_STEPS = [
    "local t=split'1,2,3' t[W%5+1]=nil add(t,W) printh(#t..tostr(t[3]))",
    "for v in all(split'4,-5,6.5,0x10') do printh(v*W) end",
    "for v in all(split'7,a,,8 ') do printh(type(v)..v) end",
    "printh(split('1,2;3',B and ';' or ',',B)[1]==1)",
    "do local a,b,c=unpack(split(B and '1,x' or '2.5,3,4')) printh(a*2 ..b..tostr(c)) end",
    "do local a,b,c,d=unpack(split'1,2,3') printh(a+b+c..tostr(d)) end",
    "for s in all(split('1,2|a|3,4,5','|')) do printh(select('#',unpack(split(s)))..split(s)[1]) end",
    "for v in all(split(B and '1,2' or nil)) do printh(v..split'a,b'[v]..split'3,4'[v]) end",
    "do local t={3,'a',5} printh(tostr(t[W%4])..rnd(t)..#t) end",
    "do local t={3,4} local u=B and t or grid u[W%2+1]=W printh(t[W%2+1]) end",
    "do local t={6,7} for v in all(t) do printh(v) if B then deli(t) end end end",
    "printh(max('3',W)..mid('1.5','x',W)..rnd'0')",
]

# `a` and `b` are small whole numbers, and K is a digit.
LONG_STEPS = [
    *["if a%9>K then b=(b+a+K)%97 end", "a,b=(a+b+K)%97,a", "shared=(shared+b)%97"] * 4,
    "if b==K then s=s..a end",
    "for j=1,b%3 do t[#t+1]=j if j==K then break end end",
    "while a%8==K do a=a+1 end",
    "if a==K and b>60 then goto skip end",
    "if a==K and b<9 then break end",
    "if a==K and b==K then return s end",
]

# `p` and `q` start as tuples, and `pair` makes one.
TUPLE_STEPS = [
    *["printh(tostr(p[1])..tostr(p[2])..tostr(q[3]))", "p[1]=W", "q[2]=S", "p,q=q,p"] * 2,
    "p=pair(W,N)",
    "q={S,W,B,pair(1,2)}",
    "p[2]=A",
    "q[3]=nil",
    *["do local a,b,c=unpack(p) printh(tostr(a)..tostr(b)..tostr(c)) end", "q={W,unpack(p)}"] * 2,
    *["q={unpack(q)}", "p={S,select(W%2+1,unpack(q))}", "q={W,ord('a long piece of text',1,W%20)}"],
    "printh(select('#',unpack(pair(W,S)))..#pack(unpack(q)))",
    "p[W%5]=S",
    "p[4]=W",
    "q.x=W",
    "q['k'..W%3]=S",
    "for k,v in pairs(p) do if B then p[k]=nil end printh(type(k)) end",
    "deli(p,1)",
    "del(q,q[1])",
    "add(q,S,1)",
    "add(p,B)",
    "rawset(p,2,B)",
    "setmetatable(q,{__index={7,8,9}})",
]

# `u` and `v` are vectors, `new` makes one and `Vector` is their metatable.
VECTOR_STEPS = [
    "u=u+v",
    "v=new(W,W)-u",
    "printh((u+v*W-new(W,W)).x)",
    "printh((-(u+v)):sum())",
    "printh((W*(u-v)).y)",
    "printh(tostr((u*v).z))",
    "do local w=u+v w.x=W printh(w.x+w.y) end",
    "do local w=u+v local alias=w alias.y=W printh(w:sum()) end",
    "do local w=u+v if B then w.y=nil end printh(tostr(w.y)) end",
    "do local w=u-v if B then u=w end w.x=W printh(tostr(u==w)) end",
    "do local w={W,W,inner=new(W,W)} w[2]=w.inner.y printh(tostr(w[1])..tostr(w[2])) end",
    "do local w={first(W,W)} printh(tostr(w[1])..tostr(w[2])..tostr(w[3])) end",
    "do local n=W local function add() n=n+1 return n end add() printh(add()) end",
    "do local w=new(W,W) if B then w.y=nil end printh(w.y) end",
    "for n in all({u,W}) do printh(type(n*2)) end",
    *["for y=0,1 do local w=setmetatable({x=W,y=y>0 and y or nil},Vector) printh(w.y) end"] * 3,
    "Vector.z=W",
    "do local sum=new(W,W) for _=1,3 do sum=sum+v end printh(sum.x..' '..sum.y) end",
    "do local sum=new(W,W) local was=sum for _=1,2 do was=sum sum=sum-v end printh(was.x..sum.y) end",
    "do local w=new(W,W) local alias=new(1,2) if B then alias=w end w.x=W printh(alias.x) end",
    "do local w={x=W} if B then w={y=W} end w.z=W printh(tostr(w.x)..tostr(w.y)..w.z) end",
]
VECTOR_FAULTS = [
    "printh((u+v+A).x)",
    "if B then Vector.__sub=nil end",
    "if B then Vector.sum=nil end",
    "printh((u+new(A,W)).x)",
    "printh(tostr(new(W,W)<u))",
]
VECTOR_CLASS = """local Vector={y=9} Vector.__index=Vector
local function new(x,y) return setmetatable({x=x%50,y=y%50},Vector) end
local function first(...) return ... end
function Vector.__add(a,b) return new(a.x+b.x,a.y+b.y) end
function Vector.__sub(a,b) return new(a.x-b.x,a.y-b.y) end
function Vector.__unm(a) return new(50-a.x,50-a.y) end
function Vector.__mul(a,b)
 if type(a)=="number" then a,b=b,a end
 if type(b)=="number" then return new(a.x*b,a.y*b) end
 return new(a.x*b.x,a.y*b.y)
end
function Vector:sum() return self.x+self.y end""".split("\n")

# `Point` and `Pair` are classes that make an instance when they are called.
CALLED_CLASSES = """local function class()
 local made={} made.__index=made
 return setmetatable(made,{__call=function(self,...) local o=setmetatable({},self) o:init(...) return o,7 end})
end
local Point,Pair=class(),class()
function Point:init(x) self.x=x or 0 end
function Pair:init(x,y) self.x,self.y=Point(x).x+1,y end
local function moved(o) return Point(o.x%50+1) end""".split("\n")
CALLED_STEPS = [
    *["printh(Point(W).x)", "printh(tostr(Pair(W,S).y))", "printh(moved(Pair(W)).x)"] * 2,
    "printh(select('#',Point())..#{Pair(1,2,3,4)})",
    "printh((B and Point or Pair)(W).x)",
    "printh(Point(unpack{W,W}).x)",
    "setmetatable(Pair,{__call=function(self,x) return {x=x,y=2} end})",
]
CALLED_FAULTS = ["if B then getmetatable(Point).__call=B and Pair or nil end", "if B then Point=nil end", "Point.init=nil"]

# The main chunk runs each with a global G of its own, whose first value may or may not be seen.
PLACEHOLDERS = [
    "G=nil do local function set() G=2 end set() printh(G+1) end",
    "G='a' do local function get() return G end printh(get()) G=2 printh(get()) end",
    "do local function set() G=2 end set() G='a' printh(G) end",
    "G='a' if rnd(2)<1 then G=2 end printh(G)",
    "for i=1,2 do if i==2 then G='a' else G=i end end printh(G)",
    "do local function set() G=2 end G='a' foreach({rnd(2)<1 and 1 or nil},set) printh(G) end",
]

# `leaf` inherits from `middle`, and that from `root`. `a` and `b` are instances.
CLASSES = """local root={size=1,hp=2} root.__index=root
function root:extend(class) class.__index=class return setmetatable(class,self) end
function root:new(x) local o=setmetatable({},self) o.x=x return o end
function root:area() return self.size*self.x end
local middle=root:extend({size=3})
local leaf=middle:extend({name='leaf'})
local a,b=leaf:new(5),middle:new(7)""".split("\n")
CLASS_STEPS = [
    *["printh(a:area()..b:area()..a.hp)", "a,b=b,root:new(W%9)", "a.hp=a.hp-1"] * 3,
    "for i=1,3 do printh(a.size+i) end",
    "for i=1,3 do printh(tostr(a.size)) if B then middle.size=i end end",
    "for i=1,3 do printh(tostr(b.name)) setmetatable(b,B and leaf or root) end",
    "printh(type(a.name)..type(b[B and 'size' or 'hp']))",
    "middle.size=nil",
    "a=leaf:extend({}):new(2)",
    *["printh(a.hp..b.hp..tostr(a.name))", "leaf.__index=B and middle or leaf"] * 2,
    "setmetatable(leaf,B and root or middle) printh(a.size)",
    "leaf[B and 'name' or 'other']=S printh(tostr(a.name))",
]
CLASS_FAULTS = [
    "if B then setmetatable(a,nil) end",
    "if B then middle.__index=nil end",
    "if B then root.size=nil end",
    "if B then setmetatable(root,leaf) printh(a.absent) end",
    "do local o={x=1} if B then setmetatable(o,leaf) end a=o end",
    "rawset(root,B and 'area' or 'hp',nil)",
]

# Each may stand in a loop over `x`, inside one over `y`. `grid` is a list of rows, and `level` holds it.
GRID_READS = ["sum=(sum*3+(grid[y][x] or 0))%97", "sum=(sum+#level.rows[y]+(level.rows[y+1] or {7})[1])%97"]
GRID_STEPS = [
    *GRID_READS * 3,
    "grid[y][x]=sum",
    "if B then grid[y]={W%9,2,3} end",
    "if B then level.rows={{1},{2},{3},{4}} end",
    "if B then turn() end",
    "if B then rawset(grid,y,{6,6}) end",
    "if B then level[B and 'rows' or 'other']={{5},{6},{7},{8}} end",
    "if x==2 then add(grid,{9},1) deli(grid) end",
    "if spare then sum=(sum+spare.rows[1][1])%97 end",
    "if not spare then break end sum=(sum+spare.rows[2][1]+#spare.rows)%97",
    "spare=B and level or nil",
]
GRID_FAULTS = ["printh(x) sum=sum+spare.rows[y][1]", "printh(x) sum=sum+grid[y+2][x]"]

# Each may change `list`, which starts empty and holds only numbers.
LIST_STEPS = [
    *["add(list,W)", "list[#list+1]=W", "for i=1,W%4 do list[i]=i end"] * 6,
    "for i=1,W%3*4000 do list[i]=i end",
    *["for i=1,W%40 do add(list,i) end", "for i=#list+W%3,#list+W%20 do list[i]=i end"] * 2,
    "for i=W%3,W%9+0.5 do list[i]=i add(other,#list) end",
    *["list[W%6]=W", "list[W%4+1]=nil", "list[#list]=nil", "list[#list+2]=W", "list.n=W", "list[0.5]=W"],
    *["add(list)", "add(list,nil)", "add(list,W,1)", "deli(list)", "deli(list,1)", "del(list,list[2])"],
]
LIST_METATABLES = ["setmetatable(list,{__index={7,8,9}})", "setmetatable(list,{__len=function() return 2 end})"]
# Each gives its body the item `v`.
LIST_WALKS = [
    *["for v in all(list) do", "for v in all(B and list or nil) do", "for _,v in pairs(list) do"] * 2,
    "for k,v in ipairs(list) do sum=sum+k",
    "for k,v,none in pairs(list) do if k==2 or none then sum=sum+1 end",
    "for k in pairs(list) do local v=list[k] or 0",
]
# `same` may be `list` itself.
WALK_STEPS = [
    *["sum=(sum*3+v)%97", "if v%9==W%9 then break end", "if v>W then sum=sum+1 else sum=sum-v end"] * 3,
    "other[1]=v",
    # This must settle, since `all` stays at an item for as long as it is replaced.
    "same[2]=v<5 and 5 or v",
    "same[3]=nil",
    "if same.n then same.n=sum end",
    "pset(v,sum,v)",
]

# `o` and `p` have the fields that `k` names, or some of them.
KEY_LISTS = ["{'x','y'}", "{'x'}", "{'y','x','z'}", "split'x,y'", "{'x','only a key'}", "{'x',1}"]
KEY_STEPS = [
    *["o[k]=(o[k] or 0)+W%9", "p[k]=o[k]", "printh(tostr(p[k]))"] * 3,
    "o[k]=nil",
    "o,p=p,o",
    "k=B and k or 'z' printh(tostr(o[k]))",
]
# The two may have changed places, and must not pass a store to each other for ever.
KEY_METATABLES = [
    "setmetatable(o,nil) setmetatable(p,{__index=function(t,key) return #tostr(key) end,__newindex=o})"
]

# Each may stand in a loop over `x`.
STEADY_STEPS = [
    "sum+=a/b+x*(a/b)",
    "sum+=sin(a/scale)*x",
    "sum+=cos(scale/n)+atan2(n,scale)",
    "sum+=x%b+a\\b+scale^n",
    "sum+=t.x/n",
    "if x>1 then sum+=b*b end",
    "if x==2 then break end",
    "b=b+1",
    "scale+=x",
    "t.x=x",
]
# So may these. One of STATES holds as the loop starts.
PIXEL_STEPS = [
    *["pset(x*9,W,x+W)", "sset(x,W%9,x+W)", "sum=(sum*3+sget(x,W%9)+pget(x*9,W)+@(0x6000+x))%97"] * 4,
    "pset(x,3,0x1007.5a5a)",
    *["sum=sum+sget(x,'3')", "if B then pset(x,'2',x) end"] * 2,
    "sum=sum+peek(x)+flr(rnd(2))",
    "if x==2 then poke(0x5f54,0x60,0) end",
    "if x==2 then poke(0x5f55,0) end",
    "if x==2 then fillp(0x5a5a) end",
]
STATES = ["camera(W%9,-2)", "clip(3,0,20,9)", "pal(2,9)", "fillp(0xf0f0)", "poke(0x5f34,1)", "poke(0x5f54,0x60)", "poke(0x5f5e,0x13)"]

# `a` and `b` may be one table, and `k` is "x" or 1. Each read comes again after each write.
ALIAS_READS = ["a.x", "a[k]", "a[1]", "a[n]", "a[n+1]", "#a", "a.inner.x", "a.inner[n]", "n", "shared", "b.x", "b[k]"]
ALIAS_WRITES = [
    *["a.x=A", "b.x=W", "a.x=nil", "a[k]=A", "b[k]=S", "b[1]=W", "a[n]=nil", "b[n+1]=S", "b.inner.x=W", "n=n%2+1"],
    *["a,b=b,a", "b.inner={x=S,W}", "k=B and 'x' or 1", "shared=A", "add(b,W)", "deli(b,1)", "rawset(b,k,W)"],
    *["if B then a.x=W else b.x=S end", "for _=1,W%2 do b[k]=W end"],
    *["if B then a=b a[1]=n else a[1]=n end b[1]=S", "do local v=A if v then a.x=v else a.x=v end end", "printh(W)"],
]
ALIAS_CALLS = ["meddle()", "if B then meddle() end"] * 2
ALIAS_METATABLES = ["setmetatable(a,{__index=B and {x=7,8} or b.inner})", "setmetatable(b,{__newindex=a.inner})"]

# `make` gives closures that share `at` and `seen`, and reach them through each other.
SIBLINGS = """local function make(at,step)
 local seen={}
 local function move() at=(at+step)%50 return at end
 local function note(v) seen[#seen+1]=v end
 local function twice(f) return function() note(f(move())) return f(at) end end
 return {function() note(move()) return #seen end,twice(abs),twice(function(v) return v*2 end),
  function() for i=1,2 do if at>i then note(move()) end end return seen[#seen] end,move}
end
local first,second=make(W%50,1),make(7,W%5)""".split("\n")
SIBLING_STEPS = [
    *["printh(tostr(first[W%5+1]()))", "for f in all(second) do printh(tostr(f())) end"] * 2,
    "first[W%5+1]=second[W%5+1]",
    "first,second=second,make(W%50,2)",
]

# The `run` of a machine picks these from its table `ops`. `other` is the table of an earlier machine.
MACHINE_HELPERS = """local at,sum,seen=start,0,{}
local function fetch() at=at%7+1 return at end
local function combine(f) return function() sum=f(sum,fetch())%99 end end
local function counter(n) return function() n=n+1 sum=(sum+n)%99 end end""".split("\n")
MACHINE_OPS = [
    *["function() sum=(sum+fetch())%99 end", "function() seen[at]=sum end", "function() at=sum%5 end"],
    *["combine(function(a,b) return a+b end)", "combine(function(a,b) return a*b end)", "combine(max)"],
    *["function() sum=seen[fetch()] or start end", "function() end", "fetch", "counter(at)", "(counter(W%9))"],
]
MACHINE_BORROWED_OPS = ["other[1] or fetch", "other[2] or fetch", "B and other[1] or fetch"]
MACHINE_CHANGES = [
    "ops[2]=other[1] or fetch",
    "ops[start%3+1]=other[2] or fetch",
    "add(ops,other[1] or fetch)",
    "rawset(ops,1,other[2] or fetch)",
    "for k,v in pairs(other) do ops[k]=v end",
    "other[1]=ops[1]",
    "ops=B and other[1] and other or ops",
    "if other[1] then ops[1],other[1]=other[1],ops[1] end",
]

# The main chunk must make these, for `rare.size` to be a constant of its class.
RARE_CLASS = "rare=setmetatable({},{__index={size=3}})"
# `i` and `n` are 2.
RARE_STEPS = [
    "do local o={x=1,y=2} for k in all{'x','y'} do o[k]=o[k]+i end printh(o.y) end",
    "do local t={} for x=0,n do t[x]=x end printh(t[n-i]) end",
    "do local t,sum={{1,2},{3,4}},0 for x=1,2 do sum=sum+t[i][x] end printh(sum) end",
    "do local t={} for x=1,n*9 do add(t,x) end printh(#t+rare.size) end",
    "do local m=n local function up() m=m+1 end local fs={function() for _=1,n do if m>1 then up() end end end} fs[i-1]() printh(m) end",
    "do local t={n} for k,v in pairs({x=i,3,4}) do t[k]=v end printh(t.x+#t) end",
    "foreach({n,i},function(v) printh(v+i) end)",
    "for v in all{setmetatable({},{__mul=function(a,b) return b end}),n} do printh(v*i) end",
    "for x=1,n do local o=setmetatable({size=x<i and x or nil},getmetatable(rare)) printh(o.size) end",
    "for v in all{n,'a'} do printh(type(v)=='number' and v+max('3',i) or v) end",
]

# `o` is one of a few objects whose methods and operators differ.
DISPATCH_STEPS = [
    "printh((o:act(W)))",
    "printh(tostr(o.act(o,W)==o:act(W)))",
    "o.n=o:act(o.n)%50",
    "printh(o:act(W)..o:act(W))",
    "if B then o.act=objects[1].act end",
    "foreach({W,W},function(e) o.n=(o.n+e)%50 end)",
    "for n in all({setmetatable({},{__mul=function(a,b) return b end}),W}) do printh(n*2) end",
    "printh(#{o.n,o:act(W)})",
]

# `two` gives two values and `down` calls itself last, from within a branch and a loop.
CALL_HELPERS = """local base=W
local function two(x) if x>1 then for i=1,3 do if i==x then return x,base,3 end end end return 0,x,3 end
local function down(n,sum) if n>0 then return down(n-1,(sum+base)%50) end return sum end
local function pair(x) return x,base end
local function tree(n) if n<2 then return base end return (tree(n-1)+tree(n-2))%50 end""".split("\n")
CALL_STEPS = [
    "printh(#{W,pair(W)})",
    "printh(({pair(W)})[2])",
    "foreach({W},function(e) for i=1,2 do printh(#{e,pair(i)}) end end)",
    "printh((two(W)))",
    "printh(down(3,W))",
    "printh(tree(W%7))",
    "do local n,fs=W,{} if B then n=n%5 end fs[1]=function() return n end printh(fs[1]()) end",
    "do local n,fs=0,{} for i=1,2 do n=n+i fs[i]=function() return n end end printh(fs[1]()) end",
    "do local n=1 local fs={function() return n end} if B then n=W end printh(fs[1]()) end",
    "for v in all({W,S,{},pair}) do if type(v)=='number' then printh(v+1) end printh(type(v)~='table' and 1 or #v) end",
    "printh(type(W)..select('#',W,S))",
    "foreach({W,W},function(e) printh(e+base) end)",
    "for k,v in pairs({W}) do printh(k+v) end",
]

# Each of `a` to `d` may be nil, `t` is a table that holds them too, and `f` changes both. Which
# error comes first, and what had been done by then, shows the order of evaluation.
ORDER_TERMS = "a b c d t.a t.b t.c t.sub.a t[1] g f(1) f(a) f(t.b) #t abs(a) (a\tor\t2)".split(" ")
ORDER_FORMS = [
    "t.a=X+X",
    "g=X*X-X",
    "t.sub.a=X+X",
    "t[X]=X",
    "printh(X..X..X)",
    "printh(tostr(X<X))",
    "printh(tostr(X>X and X>=X or X))",
    "printh(min(X,X+X))",
    "printh(f(X+X,X+X))",
    "t.sub={a=X,b=X+X,X}",
    "a,t.b,g=X,X+X,X",
    "if X<X or X==X then printh(X) else printh(X+1) end",
    "for i=X,X%3 do printh(i+X) break end",
]

# Each gives `row` numbers under the keys from 1 to 16 at least, or has a gap that makes a sweep fail.
ROW_FILLS = [
    *["for i=1,20 do row[i]=i*W end", "for i=1,16 do add(row,i/4) end"] * 3,
    *["for i=0,17 do row[i]=i+N end", "for i=18,1,-1 do row[i]=i end"] * 2,
    "for x=1,4 do for y=0,4 do row[x+y*4]=x-y end end",
    "for i=1,16 do row[i]=i..'' end",
    "for i=1,16 do row[i]=i end row[W%20]=nil",
    "row={1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16}",
    "row=split'1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17'",
]
ROW_RANGES = [*["2,flr(last)", "flr(last),2,-1"] * 4, "2,last/2", "2,flr(last)-20", "1,16", "32760,32767"]
# Each may stand in a loop over `x`, in which `row`, `other` and `holder.row` are such tables.
ROW_STEPS = [
    *["sum+=row[x]", "sum+=row[x+gap]*row[x-1]", "other[x]=row[x]/2+other[x]", "row[x]+=row[x+1]"] * 3,
    "sum+=holder.row[x+gap*2]",
    "local k=x+1 sum+=other[k] other[k]=sum",
    "if row[x]>row[x+1] then row[x],row[x+1]=row[x+1],row[x] end",
    "row[x+9]=row[x]+1",
    "other[x+gap]=sum",
    "row[x*40]=x",
    "sum+=max(row[x],other[x+20])",
    "sum+=row[x+16]",
    "if x==5 then row[x+1]=nil end",
    "if x==5 then holder.row=other end",
    "if x==5 then row,other=other,row end",
    "if x==5 then gap+=20 end",
]
