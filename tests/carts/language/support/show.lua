-- Prints all of its arguments on one line, or "none".
local function show(...)
  local values = pack(...)
  local text = values.n == 0 and "none" or ""
  for i = 1, values.n do
    text = text .. (i > 1 and " " or "") .. tostr(values[i])
  end
  printh(text)
end
