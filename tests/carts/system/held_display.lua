-- --frames ends even a cart that never lets go of the display.
-- options: --frames 3
function _draw()
  printh("drawing") -- expect: drawing
  while true do end
end
