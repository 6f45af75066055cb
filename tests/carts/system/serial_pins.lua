-- The pins take single bits, which count as eighths of a byte.
printh(serial(0, 0x4300, 0.125)) -- expect: 0.125
printh(serial(0, 0x4300, 1.6)) -- expect: 1.5
printh(serial(0x808, 0x4300, 1.5)) -- expect: 1
