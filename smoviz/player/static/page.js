// The frames of an exported page, which holds them all; and the page around the player.

const ADDRESS_DELAY = 200; // ms; browsers refuse to rewrite the address at every frame

class PageFrames {
  constructor(scene) {
    Object.assign(this, { scene, resolved: new Map() });
    for (const tips of scene.shared.filter((part) => part.templateOf !== undefined)) {
      for (const name of ["places", "columns"]) tips[name] = tips[name].map((index) => scene.arrays[index]);
    }
  }

  get({ step, phase, glide, hidden }) {
    const [name, { frames, shared }] = [[step, phase, glide, hidden].join(), this.scene];
    if (!this.resolved.has(name) && frames[name]) this.resolved.set(name, resolve(frames[name], shared));
    return this.resolved.get(name);
  }

  want() {}

  tell() {}
}

function readScene() {
  const bytes = unpack(document.getElementById("scene").textContent, Uint8Array);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function linkAddress(player) {
  const linked = () => location.hash.match(/^#step=(-?\d+)$/)?.[1];
  const go = (step) => player.act("goto", step < 0 ? player.scene.last + 1 + step : step);
  let alarm;
  const follow = () => {
    clearTimeout(alarm);
    alarm = setTimeout(() => {
      const address = new URL(`#step=${player.root.dataset.step}`, location.href);
      if (address.hash !== location.hash) history.replaceState(null, "", address);
    }, ADDRESS_DELAY);
  };
  go(Number(linked() ?? player.scene.opening));
  if (location.protocol === "about:" || location.protocol === "blob:") return; // a preview has no address
  new MutationObserver(follow).observe(player.root, { attributeFilter: ["data-step"] });
  addEventListener("hashchange", () => {
    if (!linked()) return;
    go(Number(linked()));
    follow();
  });
}

function openPage(scene) {
  const player = new Player(document.querySelector("main"), new PageFrames(scene));
  const focus = () => player.root.focus({ preventScroll: true }); // so that the keys work without a click on it
  const theme = document.getElementById("theme");
  theme.hidden = false;
  theme.onclick = () => (document.documentElement.dataset.theme = player.dark ? "light" : "dark");
  document.addEventListener("click", (event) => event.composedPath().includes(player.root) || focus());
  document.body.style.setProperty("--aspect", scene.size[0] / scene.size[1]);
  document.body.style.setProperty("--extra-lines", scene.extraLines);
  linkAddress(player);
  focus();
}

const waiting = document.getElementById("waiting");
try {
  openPage(await readScene());
  waiting.remove();
} catch (error) {
  waiting.textContent = `This page is damaged, or the browser is too old for it (${error.message}).`;
}
