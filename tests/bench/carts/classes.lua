-- A tree of widgets, laid out through methods that are inherited and overridden.
function class(parent)
  local made = setmetatable({}, parent)
  made.__index = made
  return made
end

widget = class()
widget.margin = 1
function widget:new(fields) return setmetatable(fields, self) end
function widget:outer_width() return self:width() + 2 * self.margin end
function widget:place(x) self.x = x + self.margin end

label = class(widget)
function label:width() return 4 * #self.text end

button = class(label)
button.margin = 2
function button:width() return label.width(self) + 4 end

row = class(widget)
function row:width()
  local width = 0
  for child in all(self) do width += child:outer_width() end
  return width
end
function row:place(x)
  widget.place(self, x)
  for child in all(self) do
    child:place(x)
    x += child:outer_width()
  end
end

function grow(depth)
  if (depth == 0) return rnd{label, button}:new{text = rnd{"ok", "cancel", "options"}}
  return row:new{grow(depth - 1), grow(depth - 1), grow(depth - 1)}
end

local total = 0
for pass = 1, 2000 do
  local root = grow(5)
  root:place(0)
  total += root[3][2][1].x
end
printh(total)
