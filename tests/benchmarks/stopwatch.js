// Times from an event to the screen frame after the picture changed, in the same way for every kind of picture:
// smoviz's canvas, an image in an output, and ipympl's canvas.
window.stopwatch = { started: 0, paints: [] };
const painted = () =>
  requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel(); // its message arrives once that frame has been rendered
    port1.onmessage = () => {
      stopwatch.paints.push(performance.now());
      stopwatch.notify?.();
    };
    port2.postMessage(0);
  });

for (const type of ["keydown", "pointerup"]) addEventListener(type, (event) => (stopwatch.started = event.timeStamp), true);

new MutationObserver((changes) => changes.some((change) => change.target.matches(".smoviz-player")) && painted()).observe(
  document.body,
  { subtree: true, attributeFilter: ["data-step", "data-phase", "data-version"] },
);
document.addEventListener("load", ({ target }) => target.matches?.(".jp-OutputArea :not(.smoviz-still) > img") && target.decode().then(painted), true);
const drawImage = CanvasRenderingContext2D.prototype.drawImage;
stopwatch.watchIpympl = () => {
  CanvasRenderingContext2D.prototype.drawImage = function (...picture) {
    drawImage.apply(this, picture);
    if (picture[0] instanceof HTMLImageElement) painted();
  };
};

stopwatch.arm = () => {
  stopwatch.paints = [];
  stopwatch.next = new Promise((resolve) => {
    stopwatch.notify = () => resolve(stopwatch.paints[0] - stopwatch.started);
  });
};
