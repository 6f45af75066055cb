// The keyboard's focus. The game waits while the player is in another window, tab or frame, but
// goes on while they use the rest of its own page.
function gameHasFocus() {
  return document.hasFocus() && !belongsToPage(document.activeElement);
}

function followFocus(player, waitsWhenAway) {
  const focusGame = () => part("game").focus({ preventScroll: true });
  const focusIfUnclaimed = () => {
    if (document.activeElement === document.body) focusGame();
  };
  const leave = () => {
    player.machine.flushSaves();
    if (waitsWhenAway && !player.isWaiting) player.wait();
  };

  // A frame must not take the focus from the page around it unasked.
  if (window === top || document.hasFocus()) focusIfUnclaimed();
  addEventListener("focus", focusIfUnclaimed);
  for (const type of ["pointerdown", "drop"]) part("game").addEventListener(type, focusGame, true);
  addEventListener("blur", leave);
  addEventListener("pagehide", leave);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) leave();
  });
}
