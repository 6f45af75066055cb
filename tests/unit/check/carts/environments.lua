globals=_ENV
globals.gravity=1
for name in all(split"coins,keys") do _ENV[name]=0 end
print(gravity+coins+keys)
print(gravty) --> global 'gravty' is never set; did you mean 'gravity'?

ball=setmetatable({height=1},{__index=_ENV})
function fall(_ENV)
 speed=gravity
 height+=speed
 print(hieght) --> global 'hieght' is never set; did you mean 'height'?
end
fall(ball)
print(ball.speed+ball.gravity)

function draw_title() end
function pause() end
function forgotten() end --> function 'forgotten' is never used
_ENV["draw_".."title"]()
_ENV[split"pause,1"[1]]()
