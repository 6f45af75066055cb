-- options: --input support/players.txt
function show() printh(btn() .. " " .. btnp() .. " " .. tostr(btn(2, 7)) .. " " .. peek(0x5f53)) end
show() -- expect: 8193 8193 true 4
flip()
show() -- expect: 8193 0 true 4
flip()
show() -- expect: 16 16 false 0
_update_buttons()
show() -- expect: 0 0 false 0
printh(btn(9) or btn(0, 8) or btnp(-1) or btn(0, -1)) -- expect: false
