-- The loop survives a cart that takes common names for itself, and finds callbacks by name.
local now = time
t, time, stat, flip = 0, 0, 0, false
printh(now()) -- expect: 0.0333

function _init()
  printh("init " .. now()) -- expect: init 0.0333
end

local function second_update()
  printh("second " .. now())
  stop()
end

function _update()
  printh("first " .. now()) -- expect: first 0.0667
  __flip()
  printh("a flip inside keeps " .. now()) -- expect: a flip inside keeps 0.0667
  _update = second_update
end

local function _draw()
  printh("draw") -- expect: draw
end
-- expect: second 0.1
