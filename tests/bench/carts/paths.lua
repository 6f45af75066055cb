-- Breadth-first search through a cave: a queue of small tables, and a sparse map of distances.
local size = 96
local steps = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}}

function dig()
  local open = {}
  for y = 1, size do
    open[y] = {}
    for x = 1, size do open[y][x] = rnd() > .3 end
  end
  return open
end

function farthest_from(open, x, y)
  local queue, distance, farthest = {{x = x, y = y}}, {[x + y * 128] = 0}, 0
  while #queue > 0 do
    local cell = deli(queue, 1)
    farthest = distance[cell.x + cell.y * 128]
    for step in all(steps) do
      local to_x, to_y = cell.x + step[1], cell.y + step[2]
      if open[to_y] and open[to_y][to_x] and not distance[to_x + to_y * 128] then
        distance[to_x + to_y * 128] = farthest + 1
        add(queue, {x = to_x, y = to_y})
      end
    end
  end
  return farthest
end

local total = 0
for cave = 1, 100 do total += farthest_from(dig(), 48, 48) end
printh(total)
