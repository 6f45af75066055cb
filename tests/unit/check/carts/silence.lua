print(first) -- check: ignore
print(second) --> global 'second' is never set
-- check: ignore, it is set by hand
print(third)
print(fourth,"-- check: ignore") --> global 'fourth' is never set
print(fifth) // check: ignore
