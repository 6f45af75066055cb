score,jumping=0,false
print(socre) --> global 'socre' is never set; did you mean 'score'?
print(socre)
lives-=1 --> global 'lives' is never set
circfil(1,2,3) --> global 'circfil' is never set; did you mean 'circfill'?
print(math.pi) --> global 'math' is never set
if (jumpnig) cls() --> global 'jumpnig' is never set; did you mean 'jumping'?

function _draw()
 local width=8
 print(width+widht) --> global 'widht' is never set; did you mean 'width'?
 if btn(❎) then
  local colour=7
  print(colour)
 end
 cls(colour) --> global 'colour' is never set; the local of that name is not in scope here
 print(q[1]) --> global 'q' is never set
end

-- names for nil, switches, and what the console defines
print(_,null,z,▒,_pausemenu)
if (debug) print(debug.."!")
print(level or 1)
