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

-- A long string is eaten from its front, and read in every way as it goes.
text = ""
for i = 100, 299 do grow(i) end
seen = ""
while #text > 3 do
  if (#text % 150 == 0) seen ..= sub(text, 2, 2) .. chr(ord(text), ord(text, 3)) .. text[2] .. sub(text, 4, 6) .. " "
  eat()
end
printh(seen .. text) -- expect: 0100101 5105151 0200201 5205251 299

function after_eating(count)
  local line = ""
  for i = 10, 29 do line ..= i end
  for i = 1, count do line = sub(line, 2) end
  line ..= sub(line, 1, 1) .. chr(ord(line, 2)) .. chr(ord(line, 3, 2))
  return line
end
printh(after_eating(26) == "232425262728292324") -- expect: true
printh(after_eating(36)) -- expect: 28292829
