function make_hero() return {x=1} end --> function 'make_hero' is never used; did you mean 'make_hreo'?
hero=make_hreo() --> global 'make_hreo' is never set; did you mean 'make_hero'?
print(hero.x)
if (limit<1) cls() --> global 'limit' is never set

-- a fault of its own
local total
print(total+1) --> this arithmetic always fails: local 'total' is nil
