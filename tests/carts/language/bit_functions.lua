-- The functions that older carts use in place of the bit operators, called directly and as values.
function hex(x) return tostr(x, 1) end
local a, b = 0x0f0f.00ff + @0, 0x00ff.0f0f

printh(hex(bor(a, b))) -- expect: 0x0fff.0fff
printh(hex(bxor(a, b))) -- expect: 0x0ff0.0ff0
printh(hex(bnot(a))) -- expect: 0xf0f0.ff00
printh(bor(5, @0 + 2) .. " " .. bxor(-1, @0 + 2)) -- expect: 7 -3

-- The complement of a whole number is not whole.
printh(hex(bnot(@0))) -- expect: 0xffff.ffff
-- A missing argument is 0, and a numeric string converts.
printh(bor(3) .. " " .. hex(bxor("1.5", 1)) .. " " .. hex(bnot())) -- expect: 3 0x0000.8000 0xffff.ffff

for f in all {bor, bxor, bnot} do printh(hex(f(6, 3))) end
-- expect: 0x0007.0000
-- expect: 0x0005.0000
-- expect: 0xfff9.ffff
