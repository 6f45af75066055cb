"""Writes the shapes of code that one pass looks for, which chance alone would seldom give."""

import re

from model import ANY, NUMBER, STRING, WHOLE, Function, Place, Scope
from statements import MAX_DEPTH, Maker, Statements, nest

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
    "for y=0,2 do for x=-1,3 do grid[x+y*8]=x end end",
    "grid[B and W%3 or S]=W printh(tostr(grid[B and 0 or nil]))",
    "grid[0],grid[32767]=S,W printh(tostr(grid[32767])..tostr(grid[0x8000]))",
    "grid[W%8+W%8*64]=true",
    "grid[W%99]=nil",
    "grid[W%4 ..','..W%4]=W",
    "grid[S]=grid[W%70]",
]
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
    "printh(select('#',unpack(pair(W,S)))..#pack(unpack(q)))",
    "p[W%5]=S",
    "p[4]=W",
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
GRID_STEPS = [
    *["sum=(sum*3+(grid[y][x] or 0))%97", "sum=(sum+#level.rows[y]+(level.rows[y+1] or {7})[1])%97"] * 4,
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


class Idioms(Statements):
    def makers(self, scope: Scope) -> list[Maker]:
        idioms: list[Maker] = [
            *[self.sums] * 3,
            *[self.placed_idiom] * 9,
            self.helper_in_loop,
            self.evaluation_order,
            self.stored_back,
        ]
        return super().makers(scope) + idioms * (scope.depth < MAX_DEPTH - 1)

    def steps(self, forms: list[str], scope: Scope) -> list[str]:
        return [self.fill(self.pick(forms), scope, 0) for _ in range(self.rng.randint(1, 4))]

    def sums(self, scope: Scope) -> str | None:
        """Every bit of each result is shown, and it passes through a variable of its own type."""
        if self.profile.plain:
            return None
        whole, lines = Place(self.name("i"), WHOLE, is_writable=False), []
        inner = Scope([whole, whole, *scope.places[-2:]], rank=0, depth=MAX_DEPTH)
        for _ in range(4):
            kind = self.pick([WHOLE, NUMBER, NUMBER])
            result = Place(self.name("v"), kind)
            lines.append(f"local {result.text}={self.fill(self.pick(self.forms(kind)), inner, 0)}")
            inner.places.append(result)
        shown = "..".join(f"tostr({place.text},1)" for place in inner.places[-4:])
        values = f"{self.literal(WHOLE, scope, 0)},{self.value(WHOLE, scope, 0)},3"
        return nest(f"for {whole.text} in all({{{values}}}) do", [*lines, f"printh({shown})"])

    def as_global(self, local: str, text: str) -> str:
        """Half of the time, makes a global of a variable that the text declares on its own."""
        if self.chance(0.5):
            return text
        return re.sub(rf"(local )?(?<!['\w])(?<![^.]\.){local}\b", self.name("global"), text)

    def string_building(self, scope: Scope) -> str:
        opening = self.fill("do local other,kept=S,{} local s=S", scope, 0)
        loop = nest(f"for _=1,{self.pick([1, 3, 12])} do", self.steps(STRING_STEPS, scope))
        shown = "printh(sub(s,-40)..#s..sub(other,-40)..sub(kept[1] or '',-40)..tostr(kept[s]))"
        return self.as_global("s", nest(opening, [loop, shown]))

    def object_building(self, scope: Scope) -> str:
        forms = BUILDING_STEPS + BUILDING_METATABLES * self.profile.metatables
        look = "local function look(t) t=t or {} printh(type(t.x)..type(t.y)..type(t.z)) end"
        steps = ["local o={}", *self.steps(forms, scope), *self.steps(forms, scope), "look(o)"]
        return self.as_global("o", nest("do local last", [look, nest("for _=1,2 do", steps)]))

    def bound_methods(self, scope: Scope) -> str:
        shown = "if a.x then printh(a.right()..' '..b.left()) end"
        loop = nest("for _=1,2 do", [*self.steps(BOUND_STEPS, scope), shown])
        return nest("do", [*BOUND_CLASS, loop])

    def lookups(self, scope: Scope) -> str | None:
        if self.profile.plain:
            return None
        forms = LOOKUP_STEPS * 3 + SPLIT_STEPS + SEEN_STEPS * self.chance(0.3)
        loop = nest("for _=1,3 do", self.steps(forms, scope) + self.steps(forms, scope))
        shown = "local s='' for i=-2,140 do s=s..tostr(grid[i] or '') end printh(s..tostr(grid['1,2']))"
        return nest("do local grid={}", [loop, shown])

    def tuples(self, scope: Scope) -> str | None:
        if self.profile.plain:
            return None
        forms = [step for step in TUPLE_STEPS if self.profile.metatables or "meta" not in step]
        start = self.fill("local function pair(x,y) return {x,y} end local p,q=pair(W,W),{W,S,N}", scope, 0)
        shown = "printh(type(p[1])..type(p[2])..type(q[1])..type(q[3])..#p..#q)"
        return nest("do", [start, nest("for _=1,3 do", [*self.steps(forms, scope), shown])])

    def constant(self, depth: int) -> str:
        if depth == 0 or self.chance(0.4):
            return self.pick(["1", "-2", "0.25", "0x8000", "'a'", "'long'", "true", "false", "nil"])
        keys = ["", "", "", "", "x=", "y=", "[0]=", "[2]=", "[1.5]=", "[true]=", "['x']="]
        count = self.pick([0, 2, 5, 20] if depth < 3 else [1, 2, 3])
        return "{" + "".join(f"{self.pick(keys)}{self.constant(depth - 1)}," for _ in range(count)) + "}"

    def constant_table(self, scope: Scope) -> str | None:
        """Its length and order show how its parts were sized, and so do those after it has grown."""
        if self.profile.plain:
            return None
        items = [self.constant(self.pick([0, 1, 2])) for _ in range(self.pick([12, 33, 70]))]
        items += [self.constant(8)] * self.chance(0.3) + [self.fill("W", scope, 0)] * self.chance(0.3)
        self.rng.shuffle(items)
        show = (
            "local function show(t) if type(t)~='table' then return tostr(t) end add(t,7)"
            " local s='{'..#t for k,v in pairs(t) do s=s..tostr(k)..show(v) end return s..'}' end"
        )
        return nest("do", [show, f"printh(show{{{','.join(items)}}})"])

    def long_body(self) -> str:
        """So long that its function is cut into pieces, which are left in every way there is."""
        steps = [self.pick(LONG_STEPS).replace("K", str(self.rng.randrange(9))) for _ in range(230)]
        arms = [f"elseif a=={n} then b=(b+{n})%97" + " return b,s" * self.chance(0.1) for n in range(90)]
        steps.insert(self.pick([0, 100, 230]), nest("if a<0 then", arms))
        loop = nest("for i=1,3 do", [*steps, "::skip::"])
        body = ["local b,s,t=1,'',{}", loop, "return a,s,#t"]
        calls = "for n=0,95,19 do local a,b,c=long(n) printh(tostr(a)..tostr(b)..tostr(c)) end"
        return nest("do local shared=0", [nest("local function long(a)", body), calls, "printh(shared)"])

    def vector_maths(self, scope: Scope) -> str | None:
        if not self.profile.metatables:
            return None
        forms = VECTOR_STEPS + VECTOR_FAULTS * self.profile.spoils
        start = self.fill("local u,v=new(W,W),new(W,W)", scope, 0)
        loop = nest("for _=1,2 do", self.steps(forms, scope))
        return nest("do", [*VECTOR_CLASS, start, loop, "printh(u.x..' '..v.y)"])

    def inheritance(self, scope: Scope) -> str | None:
        if not self.profile.metatables or self.profile.plain:
            return None
        forms = CLASS_STEPS + CLASS_FAULTS * self.profile.spoils
        return nest("do", [*CLASSES, nest("for _=1,2 do", self.steps(forms, scope))])

    def grid_walk(self, scope: Scope) -> str | None:
        if self.profile.plain:
            return None
        start = [
            "local grid={{1,2,3},{4,5,6},{7,8,9},{1,1,1}}",
            self.fill("local level,sum={rows=grid},0 local spare=B and level or nil", scope, 0),
            "local function turn() grid[1],grid[2]=grid[2],grid[1] end",
        ]
        steps = self.steps(GRID_STEPS + GRID_FAULTS * self.profile.spoils, scope)
        row = nest(self.pick(["for x=1,3 do", "for x in all{1,2,3} do", "for x=2,y do"]), steps)
        return self.as_global("grid", nest("do", [*start, nest("for y=1,3 do", [row]), "printh(sum)"]))

    def stored_back(self, scope: Scope) -> str | None:
        """A value that reaches its variable by way of another, which a branch may overwrite."""
        if not (place := self.target(scope)):
            return None
        held = Place(self.name("v"), place.type)
        inner = scope.inner(held)
        lines = [
            f"{held.text}={self.value(place.type, inner, 1)}",
            f"{place.text}={held.text}",
        ]
        if self.chance(0.5):
            lines.reverse()
        return nest(
            f"do local {held.text}={self.value(place.type, scope, 1)}",
            [nest(self.fill("if B then", scope, 1), lines[:1]), lines[1]],
        )

    def placed_idiom(self, scope: Scope) -> str | None:
        """An idiom, and around it any of a branch, a loop and a closure that is not inlined."""
        idioms: list[Maker] = [
            *[self.string_building, self.vector_maths, self.calls] * 3,
            *[self.object_building, self.bound_methods, self.inheritance, self.grid_walk] * 2,
            *[self.dispatch, self.long_loop, self.lookups, self.tuples, self.constant_table],
        ]
        inner = scope.inside(Function(scope.rank, (), ()), [])
        inner.depth = scope.depth
        if not (body := self.pick(idioms)(inner)):
            return None
        if self.chance(0.4):
            body = nest(self.fill("if B then", inner, 0), [body])
        if self.chance(0.3):
            body = nest("for _=1,2 do", [body])
        if self.chance(0.4):
            captured, name = self.name("c"), self.name("f")
            opening = f"for {captured}=1,1 do local function {name}() printh({captured})"
            body = nest(opening, [body], f"end ({{{name}}})[{captured}]() end")
        return body

    def large_idioms(self) -> list[str]:
        """Those that are too slow to compile to be left to chance, in a branch, a loop and a closure."""
        self.types = [WHOLE, NUMBER]
        tables = [self.constant_table(Scope()) or "" for _ in range(3)]
        loop = nest("for i=1,n do", [nest("if i>1 then", tables)])
        closure = nest("for n=2,2 do local function f()", [loop], "end ({f})[n-1]() end")
        return [closure, self.long_body()]

    def calls(self, scope: Scope) -> str:
        helpers = [self.fill(line, scope, 0) for line in CALL_HELPERS]
        return nest("do", [*helpers, *self.steps(CALL_STEPS, scope)])

    def dispatch(self, scope: Scope) -> str:
        bodies = ["return self.n+x", "self.n=x%50 return 1", "return x,self.n", "return self.n"]
        bodies += ["return x", "return self.n*2%50"]
        objects = [
            f"{{n={number},act=function(self,x) {body} end}},"
            for number, body in enumerate(self.rng.sample(bodies, self.pick([2, 3, 6])))
        ]
        loop = nest("for o in all(objects) do", self.steps(DISPATCH_STEPS, scope))
        return nest("do", [nest("local objects={", objects, "}"), loop])

    def evaluation_order(self, scope: Scope) -> str | None:
        if self.profile.plain:
            return None
        first, *rest = self.pick(ORDER_FORMS).split("X")
        form = first + "".join(f"({self.pick(ORDER_TERMS)}){part}" for part in rest)
        change = self.pick(["g=x", "t.a=x", "t.sub=y and {a=y}", "t[1]=y", "t.b=nil"])
        given = ",".join(self.pick(["1", "2", "0.5", "nil", "nil"]) for _ in range(3))
        return nest(
            "do local g,t=0",
            [
                f"local function f(x,y) printh(tostr(x)..tostr(g)) {change} return x end",
                f"local function try(a,b,c,d) t={{d,a=a,b=b,c=c,sub=d and {{a=a}}}} {form} end",
                f"for v in all{{{{3,4,5,6}},{{{given},7}},{{}}}} do",
                " local ok,why=coresume(cocreate(try),v[1],v[2],v[3],v[4])",
                " printh(tostr(why)..tostr(g)..tostr(t.a)..tostr(t.b)..tostr(stat(1),1))",
                "end",
            ],
        )

    def helper_in_loop(self, scope: Scope) -> str | None:
        if scope.rank == 0:
            return None
        parameters = tuple(self.pick([*self.types, ANY]) for _ in range(self.rng.randint(0, 2)))
        results = tuple(self.pick(self.types) for _ in range(self.rng.randint(0, 2)))
        kind = Function(scope.rank - 1, parameters, results, is_vararg=self.chance(0.3))
        helper = Place(self.name("h"), kind, is_writable=False)
        definition = f"local function {helper.text}{self.function(kind, scope, self.pick([0, 1]))}"
        counter = Place(self.name("i"), WHOLE, is_writable=False)
        values = [place for place in scope.places if not isinstance(place.type, Function)]
        inner = scope.inner(counter)
        inner.places = [*values, helper, counter]
        body = [self.call_statement(inner) or "", self.show(inner)]
        return nest("do", [definition, nest(f"for {counter.text}=1,3 do", body)])
