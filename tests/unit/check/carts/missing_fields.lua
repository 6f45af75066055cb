hero={health=3,alive=true}
hero.speed=2
function hero:draw() print(self.speed) end

print(hero.helth) --> no table has a field 'helth'; did you mean 'health'?
print(hero.armour) --> no table has a field 'armour'
if (hero.alvie) cls() --> no table has a field 'alvie'; did you mean 'alive'?
if (btn(0)) hero:darw() --> no table has a field 'darw'; did you mean 'draw'?
if (btn(1)) hero.sped+=1 --> no table has a field 'sped'; did you mean 'speed'?

-- options that this cart leaves out
print(hero.scale or 1)
if (hero.on_hit) hero:on_hit()

-- keys that are made as the cart runs
stats={power=1,slot0=0}
for key in all(split"tower,range") do stats[key]=1 end
stats["slot"..1]=1
stats[chr(104,112,115)]=1
print(stats.tower+stats.range+stats.slot1+stats.hps+pack(1,2).n)
print(stats.rnage) --> no table has a field 'rnage'; did you mean 'range'?
print(stats.pwoer) --> no table has a field 'pwoer'; did you mean 'power'?
