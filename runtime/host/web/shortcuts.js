// The keys that are the player's and not the cart's, named as `shortcutName` gives them.
function shortcutsFor(player) {
  const captures = player.captures;
  const startVideo = () => {
    captures.startVideo();
    player.notices.tell("capture", ["Recording a GIF."], { Finish: () => captures.offerVideo() });
  };
  const groups = [
    [["Ctrl-m"], () => player.toggleMute()],
    [["Ctrl-r"], () => player.restart()],
    [["F6", "Ctrl-6"], () => captures.offerScreenshot()],
    [["F8", "Ctrl-8"], startVideo],
    [["F9", "Ctrl-9"], () => captures.offerVideo()],
  ];
  if (document.fullscreenEnabled) groups.push([["Alt-Enter", "F11"], toggleFullScreen]);
  return new Map(groups.flatMap(([names, action]) => names.map((name) => [name, action])));
}
