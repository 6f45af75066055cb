"""Programs that put a constant of each type in each place, whether or not it belongs there.

The compiler knows a constant's type exactly, so it takes paths here that sensible code never does.
"""

import random

CONSTANTS = [
    "nil",
    "false",
    "true",
    "2",
    "-1",
    "0.5",
    '"s"',
    '"3"',
    "{}",
    "{1,x=2}",
    "flr",
    "all",
    "function(...) return ... end",
    "function() end",
]
BINARY_OPERATORS = "+ - * / \\ % ^ & | ^^ << >> >>> <<> >>< .. == ~= < <= > >= and or".split()
BUILTINS = (
    "add del deli count unpack select sub ord chr split tostr tonum type rawget rawlen next "
    "flr abs max band rnd peek pget"
).split()
# A and B are the constants.
FORMS = [
    *(f"return A {operator} B" for operator in BINARY_OPERATORS),
    *(f"return {operator} A" for operator in "- not # ~ @ % $".split()),
    "return A.x",
    "return A[B]",
    "return A(B)",
    "return (A(B))",
    "return A:x(B)",
    "A(B)",
    "A.x=B",
    "A[B]=A",
    "A[1]+=B",
    "local v=A v..=B return v",
    "local v,w=A(B) return w",
    "return {[A]=B}",
    "return #{A,B}",
    "if A then return B end",
    "while A do return B end",
    "for i=A,B do return i end",
    "for i=1,2,A do return i end",
    "for k in A,B do return k end",
    "for v in all(A) do return v end",
    "for k in pairs(A) do return k end",
    "for i in ipairs(A) do return i end",
    "for k in next,A do return k end",
    "foreach(A,B)",
    "local _ENV=A return x",
    "local _ENV=A x=B",
    "return setmetatable(A,B)",
    "return setmetatable({},{__index=A}).x",
    "return setmetatable({},{__call=A})(B)",
    "return setmetatable({},{__add=A})+B",
    "return cocreate(A)",
    "return coresume(A,B)",
    *(f"return {name}(A,B)" for name in BUILTINS),
]


def misuse(rng: random.Random) -> str:
    """Statements that may fail, and may return a value."""
    form, declarations, names = rng.choice(FORMS), "", {}
    for letter in "AB":
        constant = rng.choice(CONSTANTS)
        names[letter] = f"({constant})"
        if letter in form and rng.random() < 0.4:
            names[letter] = f"known_{letter.lower()}"
            declarations += f"local {names[letter]}={constant}; "
    return declarations + "".join(names.get(c, c) for c in form)
