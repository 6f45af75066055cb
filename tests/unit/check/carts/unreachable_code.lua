function sign(n)
 if n<0 then return -1 else return 1 end
 print(n) --> this code can never run
 if (n) print(n)
end

if sign(t())==1 or 2 then
 cls(1)
else
 cls(2) --> this code can never run
end

-- switched off on purpose
function _init()
 if (false) cls()
 if true then cls(1) else cls(2) end
 if (1) cls(1) else cls(2)
 if (debug) cls()
 while false do cls() end
 if btn(0) then
  if (true) return
  cls()
 end
 do return end
 cls()
end

goto start
::again::
flip()
::start::
goto again
print("bye") --> this code can never run
