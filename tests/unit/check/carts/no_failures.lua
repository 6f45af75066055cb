-- a list that nothing fills yet
enemies={}
function show(enemy) print(enemy[1]) end
function blink(enemy) print(enemy[1]) end
for i=1,#enemies do show(enemies[i]) end
for _,enemy in ipairs(enemies) do print(enemy[1]) end
foreach(enemies,blink)

function size(value)
 if (type(value)=="table") return #value
 return value
end
size(1)

-- one call, with the arguments of only one of these
steps={function(n) return n+1 end,function(a,b) return a+b end}
steps[flr(t())+1](1)

vector=setmetatable({},{__add=function() return 1 end,__call=function() end})
print(vector+1)
vector()
