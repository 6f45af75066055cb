local list,count={1,2},5
hero={name="mo",x=1}
function hero:move() self.x+=1 end --> this look-up always fails: local 'self' is nil
function area(w,h) return w*h end --> this arithmetic always fails: local 'h' is nil

if (btn(0)) hero.move()
if (btn(0)) area(2)
if (btn(0)) count() --> this call always fails: local 'count' is a number
if (btn(0)) print(list+1) --> this arithmetic always fails: local 'list' is a table
if (btn(0)) print("x: "+hero.x) --> this arithmetic always fails: the string is not a number; to join strings, write '..'
if (btn(0)) print("x: "..hero) --> this '..' always fails: global 'hero' is a table or nil
if (btn(0)) print(#hero.x) --> this '#' always fails: field 'x' is a number
if (btn(0)) print(hero.name<1) --> this comparison always fails: one side is a number and the other is a string
if (btn(0)) hero.name.first="m" --> this assignment always fails: field 'name' is a string
if btn(0) then
 for item in list do print(item) end --> this loop always fails: the value is a table
end
print("1"+1)
