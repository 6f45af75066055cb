if stat(6) == "" then
  local text = ""
  for i = 1, 1500 do text ..= "k" end
  run(text)
end
printh(#stat(6)) -- expect: 1024
