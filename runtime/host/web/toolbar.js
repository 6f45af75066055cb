// The row of buttons beside the screen. Pause is a button of the console, so touch.js has it.
function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen().catch(console.warn);
}

class Toolbar {
  constructor(player) {
    onPress(part("mute"), () => player.toggleMute());
    onPress(part("restart"), () => player.restart());
    onPress(part("help"), () => player.toggleHelp());
    onPress(part("fullscreen"), toggleFullScreen);
    part("fullscreen").hidden = !document.fullscreenEnabled;
  }

  show({ paused, muted }) {
    for (const [id, isOn] of [["pause", paused], ["mute", muted]]) {
      const isShown = part(id).getAttribute("aria-pressed") === String(isOn);
      if (!isShown) part(id).setAttribute("aria-pressed", isOn);
    }
  }
}
