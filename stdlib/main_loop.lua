-- The main loop, which the compiler appends to every cart. Callbacks are read by name at each call,
-- so a cart may swap them. It uses only globals that no cart has a reason to overwrite.
if _init then _init() end
if _update60 then
  _update = nil
  _set_fps(60)
else
  _set_fps(30)
end
if _mainloop then
  _mainloop()
elseif _update60 or _update or _draw then
  _set_mainloop_exists(2)
  while true do
    -- A frame at half rate has two updates.
    repeat
      local again = _startframe(_update60 ~= nil)
      if _update60 then _update60() elseif _update then _update() end
    until not again
    if _draw then _draw() end
    __flip()
  end
end
