-- A landscape drawn in columns, front to back: fixed-point arithmetic, RAM and short lines.
local heights = 0x8000
for i = 0, 0x3fff do
  local x, y = i % 128, i \ 128
  poke(heights + i, 24 + 14 * sin(x / 64) * cos(y / 43) + 6 * sin((x + y) / 21))
end

local function draw_column(column, eye_x, eye_y, angle)
  local step_x, step_y, top = cos(angle), sin(angle), 128
  for depth = 1, 96 do
    local height = @(heights + (eye_x + step_x * depth & 127) + (eye_y + step_y * depth & 127) * 128)
    local y = 40 + (52 - height) * 32 / depth
    if y < top then
      line(column, top, column, y, height \ 3)
      top = y
    end
  end
end

local total = 0
for frame = 1, 600 do
  cls(12)
  for column = 0, 127 do
    draw_column(column, frame / 3, frame / 5, frame / 900 + column / 640)
  end
  total += pget(frame % 128, 100)
end
printh(total)
