pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- jellyfish
pal({129,1,140,12,13,14,7},1)::_::cls(1)k=t()/3
for a=0,47do b=a/48+k/7z=sin(b)for i=1,a%4<1and 90or 20do
p=k-i/60j=min(i,20)r=(j*40-j*j)^.5*(1.6+sin(k)/4)-(i-j)/4
pset(64+r*cos(b)+sin(p+a/5)*max(i-18)/12,22+min(i*i/20,i)+z*r/4+4*cos(k),6.2-i/40+z*1.7)
end end flip()goto _
