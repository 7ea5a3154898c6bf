// Keeps the cursor and the clock. Frames come from a reel, which is the kernel or an exported page:
//   reel.scene        what projector.py wrote; `positions` lists the steps if only some are there
//   reel.frame(cue)   the frame, or undefined if it hasn't come yet
//   reel.want(cues, player)   these will be needed, the most urgent first
//   reel.tell(message)        a click, a drag, a change of layout, or stop
// A cue is [step, phase, glide, hidden, pointing].

const GLIDE_BELOW = 2.5; // steps a second
const GLIDE_SHARE = 0.6; // of a step's time
const UNREADABLE = 20; // steps a second, above which the sentences would only flicker
const PHASE_LENGTH = 3; // in steps' times: a phase has to be read
const THOUSANDS = new Intl.NumberFormat("en");
const LULL = 70; // ms of quiet before the next frame is painted ahead

class Player {
  constructor(parent, reel) {
    const root = (this.root = parent.appendChild(document.createElement("div")));
    // The last two classes keep MathJax away from a $ in the user's text.
    Object.assign(root, { className: "smoviz-player tex2jax_ignore mathjax_ignore", tabIndex: 0, innerHTML: MARKUP });
    root.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes the arrow keys
    const parts = ["stage", "caption", "aside", "counter", "marks", "phases", "notice", "progress", "layouts"];
    for (const name of parts) this[name] = root.querySelector(`.smoviz-${name}`);
    this.buttons = Object.fromEntries([...root.querySelectorAll("[data-do]")].map((b) => [b.dataset.do, b]));
    [this.scrubber, this.speed, this.canvas] = ["input", "select", "canvas"].map((tag) => root.querySelector(tag));

    const { slow = false, ask = false } = reel.scene;
    Object.assign(this, { reel, slow, ask, source: false, playing: false, dark: false, width: 0 });
    this.painter = new Painter(this.canvas);
    this.pointer = new Pointer(this.stage, (event) => reel.tell({ type: "pointer", ...event }), () => this.refresh());
    this.cursor = this.start(0);

    wire(root, (action, value) => this.act(action, value));
    this.scrubber.oninput = () => this.jump(this.scrubber.valueAsNumber);
    this.speed.onchange = () => this.refresh();
    this.layouts.onchange = (event) => reel.tell({ type: "layout", hall: true, panels: event.target.selectedIndex });
    root.onfullscreenchange = () => {
      const hall = document.fullscreenElement === root;
      setText(this.buttons.present, hall ? "Leave" : "Present");
      reel.tell({ type: "layout", hall });
    };
    this.watchLooks();
    this.newScene();
  }

  get scene() {
    return this.reel.scene;
  }

  watchLooks() {
    const repaint = () => {
      [this.width, this.dark] = [this.stage.getBoundingClientRect().width || this.width, onDarkPage(this.root)]; // 0 while hidden
      this.root.classList.toggle("smoviz-dark", this.dark);
      this.painted = null;
      this.refresh();
    };
    this.watchers = [new ResizeObserver(repaint), new MutationObserver(repaint)];
    this.watchers[0].observe(this.stage);
    const attributeFilter = ["data-jp-theme-name", "data-jp-theme-light", "data-theme", "data-vscode-theme-kind"];
    for (const node of [document.body, document.documentElement]) this.watchers[1].observe(node, { attributeFilter });
    this.listening = new AbortController();
    const options = { signal: this.listening.signal };
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint, options);
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", repaint, options);
  }

  close() {
    this.playing = false;
    this.watchers.forEach((watcher) => watcher.disconnect());
    this.listening.abort();
    this.root.remove();
    this.painter.forget();
    this.width = this.canvas.width = 0;
  }

  // ---- The cursor: { index, phase, hidden }

  stepAt(index) {
    return this.scene.positions?.[index] ?? index;
  }

  indexOf(step) {
    const { positions, last } = this.scene;
    return positions ? Math.max(0, positions.findLastIndex((position) => position <= step)) : Math.min(step, last);
  }

  get end() {
    return this.scene.positions ? this.scene.positions.length - 1 : this.scene.last;
  }

  start(index) {
    const inside = index < this.end;
    const phase = inside && this.slow && this.scene.phases.length ? 0 : -1;
    return { index, phase, hidden: inside && this.ask && this.scene.canHide };
  }

  after({ index, phase, hidden }) {
    if (hidden) return { index, phase, hidden: false };
    if (phase >= 0 && phase < this.scene.phases.length - 1) return { index, phase: phase + 1, hidden };
    return index < this.end ? this.start(index + 1) : null;
  }

  before({ index, phase }) {
    if (phase > 0) return { index, phase: phase - 1, hidden: false };
    if (index === 0) return null;
    const cursor = this.start(index - 1);
    return cursor.phase < 0 ? cursor : { index: index - 1, phase: this.scene.phases.length - 1, hidden: false };
  }

  cue({ index, phase, hidden }, glide = 0) {
    const pointing = this.pointer.active || !(this.scene.crowded || this.playing);
    return [this.stepAt(index), hidden ? -1 : phase, glide, hidden, pointing];
  }

  move(cursor) {
    if (cursor) this.cursor = cursor;
    // Whoever goes to the end of a growing run is kept there.
    if (cursor) this.followsEnd = !this.playing && cursor.index > 0 && cursor.index === this.end;
    this.refresh();
  }

  jump(index) {
    this.playing = false;
    this.move(this.start(Math.max(0, Math.min(index, this.end))));
  }

  act(action, value) {
    const { cursor, scene, root } = this;
    const restart = () => this.move({ ...this.start(cursor.index), ...(action === "slow" && { hidden: cursor.hidden }) });
    const byHand = (target) => ((this.playing = false), this.move(target));
    const actions = {
      first: () => this.jump(0),
      last: () => this.jump(this.end),
      next: () => byHand(this.after(cursor)),
      previous: () => byHand(this.before(cursor)),
      goto: () => this.jump(this.indexOf(value)),
      play: () => (this.playing ? byHand(null) : this.play()),
      slow: () => ((this.slow = !this.slow), (this.source &&= this.slow), restart()),
      ask: () => ((this.ask = !this.ask), restart()),
      reveal: () => this.move({ ...cursor, hidden: false }),
      stop: () => this.reel.tell({ type: "stop", stopped: !scene.stopped }),
      present: () => (document.fullscreenElement === root ? document.exitFullscreen() : root.requestFullscreen()),
      nextPoint: () => (this.pointer.cycle(1), this.refresh()),
      previousPoint: () => (this.pointer.cycle(-1), this.refresh()),
      choose: () => scene.tool === "pick" && this.pointer.send("press"),
      source: () => {
        this.source = !this.source && scene.phases.length > 0;
        if (this.source && !this.slow) this.act("slow");
        else this.refresh();
      },
      phase: () => {
        this.slow = true;
        byHand({ index: Math.min(cursor.index, this.end - 1), phase: value, hidden: false });
      },
      mark: () => {
        const indices = scene.marks.map(([step]) => this.indexOf(step)).sort((a, b) => a - b);
        if (indices.length) this.jump(indices.find((index) => index > cursor.index) ?? indices[0]);
      },
    };
    actions[action]();
  }

  // ---- The clock. It waits for a late frame rather than skip it.

  get interval() {
    return (1000 / Number(this.speed.value)) * (this.cursor.phase >= 0 ? PHASE_LENGTH : 1);
  }

  glidesFrom({ index, phase, hidden }) {
    const wanted = this.playing && Number(this.speed.value) < GLIDE_BELOW && phase < 0 && !hidden && !this.ask;
    const count = wanted && this.stepAt(index + 1) === this.stepAt(index) + 1 ? this.scene.glides : 0;
    return Array.from({ length: index < this.end ? count : 0 }, (_, k) => (k + 1) / (count + 1));
  }

  play() {
    if (!this.after(this.cursor) && !this.scene.growing) this.cursor = this.start(0);
    this.playing = true;
    this.since = performance.now() - this.interval * (1 - GLIDE_SHARE);
    this.refresh();
    cancelAnimationFrame(this.alarm);
    this.alarm = requestAnimationFrame((now) => this.tick(now));
  }

  tick(now) {
    if (!this.playing) return;
    const [next, { interval }] = [this.after(this.cursor), this];
    if (!next && (!this.scene.growing || this.scene.stopped)) return this.act("play");
    const due = now - this.since > interval - 8; // half a screen frame early beats half a frame late
    if (!this.caughtUp) this.since = now;
    else if (due && next && this.reel.frame(this.cue(next))) {
      this.since = Math.max(this.since + interval, now - 8);
      this.move(next);
    } else {
      const glides = this.glidesFrom(this.cursor);
      const share = ((now - this.since) / interval - 1 + GLIDE_SHARE) / GLIDE_SHARE;
      const glide = glides.findLast((each) => each <= share);
      const frame = glide && this.reel.frame(this.cue(this.cursor, glide));
      if (frame) this.paint(frame);
    }
    this.alarm = requestAnimationFrame((time) => this.tick(time));
  }

  // ---- Showing it

  // `step` is where to go, if the scene comes with a jump.
  newScene(step) {
    const { scene, root, buttons } = this;
    root.style.setProperty("--aspect", scene.size[0] / scene.size[1]);
    root.style.setProperty("--extra-lines", scene.extraLines);
    root.classList.toggle("smoviz-hall", scene.hall);
    root.dataset.tool = scene.tool ?? "";
    this.canvas.ariaLabel = scene.description;
    const phase = (name, k) => `<button data-do="phase" data-value="${k}"><b>${k + 1}</b> ${name}</button>`;
    setHtml(this.phases, scene.phases.map(phase).join(""));
    buttons.slow.hidden = buttons.source.hidden = !scene.phases.length;
    buttons.ask.hidden = buttons.reveal.hidden = !scene.canHide;
    const layouts = scene.hall && scene.layouts?.map((name) => `<option>${name}</option>`).join("");
    setHtml(this.layouts, layouts ? `<select aria-label="Panels">${layouts}</select>` : "");
    if (layouts) this.layouts.firstChild.selectedIndex = scene.layout;
    if (step !== undefined) this.playing = false;
    const index = Math.min(step === undefined ? this.cursor.index : this.indexOf(step), this.end);
    const stays = step === undefined && index < this.end && (this.cursor.phase < 0 || scene.phases.length);
    const cursor = stays ? this.cursor : this.start(index);
    if (step !== undefined && cursor.phase >= 0 && scene.cue?.[1] >= 0) cursor.phase = scene.cue[1];
    if (step !== undefined && scene.cue && !scene.cue[3]) cursor.hidden = false;
    if (stays) this.refresh();
    else this.move(cursor);
  }

  paint(frame) {
    if (frame === this.painted || !this.width) return;
    this.painter.fit(this.scene.size, Math.round(this.width * devicePixelRatio), this.dark ? this.scene.dark : {});
    this.painter.paint(frame.draw);
    this.painted = frame;
  }

  refresh() {
    const { cursor, scene, root } = this;
    const cue = this.cue(cursor);
    const frame = this.reel.frame(cue) ?? this.reel.frame(cue.with(4, false)); // its pointing can follow
    this.caughtUp = Boolean(frame && this.width);
    // While playing, a frame that is on screen may be gliding already, and must not be put back.
    if (this.caughtUp && !(this.playing && frame === this.shown && this.painted)) {
      this.paint(frame);
      this.shown = frame;
      this.shownStep = this.stepAt(cursor.index);
      setHtml(this.caption, frame.caption);
      setHtml(this.aside, (this.source && frame.aside) || "");
      if (!this.playing || this.interval > 200) this.fitCaption();
      this.pointer.show(frame, scene.size, scene.tool);
      setAttribute(root, "data-phase", cursor.hidden ? -1 : cursor.phase);
      setAttribute(root, "data-version", scene.version ?? 0);
      setAttribute(root, "data-step", this.shownStep);
    }
    this.showControls();
    this.reel.want(this.upcoming(), this);
    clearTimeout(this.lull);
    if (this.caughtUp && !this.playing) this.lull = setTimeout(() => this.prepareNext(), LULL);
  }

  // Its box never changes, so that nothing jumps. A long caption gets smaller type instead.
  fitCaption() {
    const { caption } = this;
    for (let size = 100; size >= 64; size -= 6) {
      caption.style.fontSize = size < 100 ? `${size}%` : "";
      if (caption.scrollHeight <= caption.clientHeight + 1 && caption.scrollWidth <= caption.clientWidth + 1) break;
    }
  }

  prepareNext() {
    const next = this.after(this.cursor);
    const frame = next && this.width && this.reel.frame(this.cue(next));
    if (frame) this.painter.prepare(frame.draw);
  }

  showControls() {
    const { cursor, scene, buttons, scrubber, playing } = this;
    const count = THOUSANDS.format;
    const counter = `step ${count(this.shownStep ?? 0)} of ${count(scene.last)}${scene.growing ? "…" : ""}`;
    setText(this.counter, counter);
    this.counter.style.minWidth = `${7 + 2 * count(scene.last).length}ch`;
    setAttribute(scrubber, "max", this.end);
    setAttribute(scrubber, "aria-valuetext", counter);
    scrubber.value = cursor.index;
    scrubber.style.setProperty("--done", cursor.index / (this.end || 1));
    const mark = ([step, what]) =>
      `<button data-do="goto" data-value="${step}" title="Step ${step}: ${what} (M)" aria-label="Go to ${what}"
        style="left:${(100 * this.indexOf(step)) / (this.end || 1)}%"></button>`;
    setHtml(this.marks, scene.marks.map(mark).join(""));
    setHtml(buttons.play, playing ? `${icon("pause")}Pause` : `${icon("play")}Play`);
    this.root.classList.toggle("smoviz-fast", playing && this.interval < 1000 / UNREADABLE);
    setAttribute(this.caption, "aria-live", playing ? "off" : "polite");
    for (const name of ["slow", "ask", "source"]) setAttribute(buttons[name], "aria-pressed", this[name]);
    setAttribute(buttons.reveal, "aria-disabled", !cursor.hidden);
    [...this.phases.children].forEach((button, k) => {
      setAttribute(button, "aria-pressed", k === cursor.phase && !cursor.hidden);
      button.disabled = this.end === 0;
    });
    this.aside.hidden = !this.source;
    buttons.stop.hidden = !scene.growing;
    setText(buttons.stop, scene.stopped ? "Go on" : "Stop");
    setText(this.progress, scene.growing ? `${scene.stopped ? "Stopped" : "Solving"}: ${scene.progress}` : "");
  }

  // A doubt about the picture, or "" for none. The picture fades while there is one.
  warn(text) {
    setText(this.notice, text);
    this.notice.hidden = !text;
    this.root.classList.toggle("smoviz-doubtful", Boolean(text));
  }

  upcoming() {
    const cues = [];
    // A fast speed is a sign that Play is coming, so its frames are fetched even before.
    const ahead = Math.max(this.scene.crowded ? 3 : 6, Number(this.speed.value) * (this.scene.crowded ? 0.5 : 1));
    for (let [cursor, k] = [this.cursor, 0]; cursor && k <= ahead; [cursor, k] = [this.after(cursor), k + 1]) {
      cues.push(this.cue(cursor));
      if (k < 2) cues.push(...this.glidesFrom(cursor).map((glide) => this.cue(cursor, glide)));
    }
    const behind = this.playing ? 0 : 3;
    for (let [cursor, k] = [this.before(this.cursor), 1]; cursor && k <= behind; [cursor, k] = [this.before(cursor), k + 1]) {
      cues.splice(2 * k, 0, this.cue(cursor));
    }
    return cues;
  }
}
