nearest=99999 --> this number is over 32767, and wraps around to -31073
prize=40000 --> this number is over 32767, and wraps around to -25536
poke(0x12345,1) --> this number is over 32767, and wraps around to 9029
for i=1,32768 do poke(i) end --> this number is over 32767, and wraps around to -32768
if (prize<50000) cls() --> this number is over 32767, and wraps around to -15536

print(32767.99,-32768,0xffff,0b1111000011110000)
least,buffer=32768,40000
poke(buffer+1,@50000&65280)
for address=40000,40010 do poke(address) end
fillp(rnd{42405,61680})
