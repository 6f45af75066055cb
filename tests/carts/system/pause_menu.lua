-- options: --input support/pause_menu.txt --ticks 400
if peek(0x4300) == 1 then
  printh("restarted at " .. time())
  stop()
end
poke(0x4300, 1)

level = 1
menuitem(1, "level", function(buttons)
  level += (buttons & 2) \ 2 - (buttons & 1)
  menuitem(nil, "level " .. level)
  printh("level " .. level .. " by " .. buttons)
  paused_at = paused_at or time()
end)
menuitem(2 | 0x300, "stay", function()
  printh("stay, time stood still: " .. tostr(time() == paused_at))
  menuitem(3)
  return true
end)
menuitem(3, "removed", function() printh("never") end)
poke(0x5f30, 1)

function _update()
  if btnp(6) then printh("pause seen") end
  if btn() & 63 ~= 0 then printh("leaked " .. btn()) end
end
-- expect: pause seen
-- expect: pause seen
-- expect: level 2 by 2
-- expect: level 3 by 2
-- expect: level 2 by 1
-- expect: stay, time stood still: true
-- expect: level 2 by 112
-- expect: pause seen
-- expect: restarted at 0.0333
