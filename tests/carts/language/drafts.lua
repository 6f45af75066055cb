-- A string that is changed in place must look as if each step had made a new one.

function grow(more) text ..= more end
function eat()
  local first = sub(text, 1, 1)
  text = sub(text, 2)
  return first
end

text = ""
for i = 1, 3 do grow(i) end
kept = text
grow "4"
printh(kept .. " " .. text) -- expect: 123 1234
printh(text == "1234") -- expect: true
printh(eat() .. eat() .. #text .. ({ ["34"] = "key" })[text]) -- expect: 122key
while text ~= "" do eat() end
printh(#text .. tostr(text == "")) -- expect: 0true

-- What was trimmed off does not come back when the string grows again.
for i = 1, 9 do grow(i) end
text = sub(text, 1, 4)
grow "x"
printh(text == "1234x") -- expect: true

-- The old value is read first, and stays until the assignment.
function meddle() grow "!" return "?" end
grow "y"
text = text .. meddle()
printh(text) -- expect: 1234xy?
grow "z"
coresume(cocreate(function() text, kept = text .. "lost", nothing + 1 end))
printh(text) -- expect: 1234xy?z

text = 1234
text = sub(text, 2, -2)
printh(text == "23") -- expect: true
text = nil
text = sub(text, 2)
printh(type(text)) -- expect: nil

-- A join that fails halfway leaves nothing behind the string's end.
text = ""
grow "ab"
coresume(cocreate(function() text = text .. "cd" .. 5 .. nothing end))
printh(text == "ab") -- expect: true
