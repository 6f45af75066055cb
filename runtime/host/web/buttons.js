// The console's buttons, as every kind of control gives them: a set of bits for each player.
const LEFT = 1, RIGHT = 2, UP = 4, DOWN = 8, O = 16, X = 32, PAUSE = 64;
// Opens the pause menu as PAUSE does. Inside the menu it leaves, where PAUSE would choose an entry.
const MENU = 128;
const PLAYERS = 8;

function noButtons() {
  return new Array(PLAYERS).fill(0);
}

// A missing set counts as none.
function together(sets) {
  return sets.reduce((all, buttons) => all | buttons, 0);
}

// The buttons for a stick or a thumb at (x, y), each from -1 to 1.
function directions(x, y, deadZone) {
  return (x < -deadZone ? LEFT : 0) | (x > deadZone ? RIGHT : 0) |
         (y < -deadZone ? UP : 0) | (y > deadZone ? DOWN : 0);
}
