pico-8 cartridge // http://www.pico-8.com
version 42
__lua__
cartdata("multi_cart")
printh("second "..stat(6).." "..stat(100).." "..peek(0).." "..peek(1).." "..dget(1).." "..tostr(leftover))
extcmd("breadcrumb")
__gfx__
20000000
