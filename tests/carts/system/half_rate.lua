-- On the console's CPU, a slow frame drops the loop to two updates for each draw, and back.
-- options: --cpu console --input support/x_at_20.txt
draws, updates, presses = 0, 0, 0

function _update60()
  updates += 1
  if btnp(5) then presses += 1 end
end

function _draw()
  draws += 1
  if draws < 4 or draws > 13 then printh(updates .. " at " .. stat(7)) end
  updates = 0
  if draws > 1 and draws < 14 then
    local target = stat(1) + 1.5
    repeat until stat(1) >= target
  end
  if draws == 15 then
    printh(presses .. " " .. stat(8))
    stop()
  end
end
-- expect: 1 at 60
-- expect: 1 at 60
-- expect: 2 at 30
-- expect: 2 at 30
-- expect: 1 at 60
-- expect: 1 60
