-- A stack language, as carts use to save tokens: split text, closures in a table, and varargs.
local stack, words = {}, {}

local function define(name, arity, action)
  words[name] = function()
    local arguments = {}
    for i = arity, 1, -1 do arguments[i] = deli(stack) end
    for result in all{action(unpack(arguments))} do add(stack, result) end
  end
end

define("+", 2, function(a, b) return a + b end)
define("*", 2, function(a, b) return a * b end)
define("mod", 2, function(a, b) return a % b end)
define("dup", 1, function(a) return a, a end)
define("swap", 2, function(a, b) return b, a end)
define("max", 2, max)

local function evaluate(text)
  for token in all(split(text, " ")) do
    if words[token] then words[token]() else add(stack, token) end
  end
  return deli(stack)
end

local value = 1
for round = 1, 6 do
  for i = 1, 20000 do
    value = evaluate(value .. " dup 7 * swap " .. i % 100 .. " max + 997 mod")
  end
end
printh(value)
