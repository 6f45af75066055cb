-- A cart that never flips is paced by its cycles, and still sees time and buttons.
-- options: --input support/x_at_20.txt
function spend(frames)
  local target = stat(1) + frames
  repeat until stat(1) >= target
end
function frame() return flr(time() * 30 + .5) end

spend(2.5)
printh(frame()) -- expect: 3
repeat until btn(5)
printh(frame()) -- expect: 11

-- After a flip, a frame has 16 times the room.
flip()
spend(15.5)
printh(frame()) -- expect: 12
spend(2)
printh(frame()) -- expect: 14

flip()
_set_fps(60)
local before = time()
yield()
printh(stat(7) .. " " .. flr((time() - before) * 60 + .5)) -- expect: 60 1
