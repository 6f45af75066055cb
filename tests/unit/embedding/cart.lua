-- For the tests of the C API. The parameter string chooses what it does.
local scenes = {}

-- Keeps every kind of state busy, and shows it all in the picture or the sound.
function scenes.play()
  for note = 0, 31 do poke2(0x3200 + 2 * note, 0x0a00 + note * 0x41 % 0x200) end
  poke(0x3240, 0x18, 3, 0, 32)
  sfx(0)
  local function descend(depth, x)
    if (depth == 0) return yield(x)
    return 1 + descend(depth - 1, x + 1)
  end
  local walkers, trail, words = {}, {}, {}
  frames, drift = 0, 0.5
  while true do
    frames += 1
    drift += rnd(2) - (btn(0) and 2 or 1)
    if (#walkers < 4) add(walkers, cocreate(function() while rnd() < 0.9 do descend(rnd(100) \ 1, 0) end end))
    for walker in all(walkers) do
      local _, x = assert(coresume(walker, frames))
      if (x) add(trail, {x = x % 128, y = drift % 128, word = "at " .. x}) else del(walkers, walker)
    end
    while (#trail > 200) deli(trail, 1)
    cls()
    for dot in all(trail) do
      words[dot.word] = (words[dot.word] or 0) + 1
      pset(dot.x, dot.y, words[dot.word])
      dot[({"a", "b", "c"})[frames % 3 + 1]] = {peek(0x6000, 40)}
    end
    print(frames .. " " .. t() .. " " .. stat(1) .. " " .. stat(4), 0, 0, 7)
    serial(0x808, 0x6000, 16)
    flip()
  end
end

function scenes.hoard()
  local kept
  while true do kept = {kept, "text " .. rnd()} end
end

function scenes.double()
  local text = "x"
  while true do text = text .. text end
end

function scenes.recurse() return 1 + scenes.recurse() end

function scenes.spawn()
  local threads = {}
  while true do assert(coresume(add(threads, cocreate(yield)))) end
end

function scenes.inside(name)
  printh(coresume(cocreate(scenes[name])))
end

-- One call that leaves most of a megabyte of garbage, with no poll to collect it at.
function scenes.burst()
  local text = "x"
  for _ = 1, 15 do text = text .. text end
  printh(#split(text, 2))
end

function scenes.turn()
  for i = 0, 0x1fff do poke(0x6000 + i, rnd(256)) end
  poke(0x5f2c, 133)
  while true do flip() end
end

local scene, inner = unpack(split(stat(6), " "))
scenes[scene](inner)
