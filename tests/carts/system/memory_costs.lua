function cycles_a_byte(work)
  flip()
  local before = stat(1)
  work(0x8000, 0, 0x4000)
  return flr((stat(1) - before) * 17.0667 + 0.5)
end
printh(cycles_a_byte(memset)) -- expect: 2
printh(cycles_a_byte(memcpy)) -- expect: 2
