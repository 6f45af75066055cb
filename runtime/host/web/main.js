// Starts the page, and gives its other scripts `cartwright`.
function showCrash(error) {
  console.error(error);
  part("cover").hidden = true;
  const choices = { Reload: () => location.reload() };
  new Notices().tell("error", [`The game cannot run: ${error}`], choices);
}

function animate(player) {
  requestAnimationFrame((time) => {
    try {
      player.refresh(time);
      animate(player);
    } catch (error) {
      showCrash(error);
    }
  });
}

async function start() {
  const player = new Player(await createCart());
  const playsUnasked = player.options.has("autoplay");
  followFocus(player, !playsUnasked);
  acceptDrops(player);
  for (const type of ["keydown", "pointerdown", "pointerup", "touchend"]) {
    addEventListener(type, () => player.sound.wake(), true);
  }
  if (playsUnasked) player.play();
  animate(player);
  return { play: () => player.play(), replay: (input, ticks) => player.replay(input, ticks) };
}

window.cartwright = start();
window.cartwright.catch(showCrash);
